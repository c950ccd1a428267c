/** The local engine: it turns a plan into parallel pipelines over columnar batches. */
package dev.millrace.engine.local;
