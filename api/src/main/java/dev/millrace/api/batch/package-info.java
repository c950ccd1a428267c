/** Columnar batches: the form in which rows pass between the runtime and an engine. */
package dev.millrace.api.batch;
