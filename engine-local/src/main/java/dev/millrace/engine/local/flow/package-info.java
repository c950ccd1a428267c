/** Pipelines of batches, and the threads that run them. */
package dev.millrace.engine.local.flow;
