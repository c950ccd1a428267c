/** Turns pipelines into a checked graph of steps, without opening an engine. */
package dev.millrace.runtime.plan;
