/** Converts between batches and Tablesaw tables without changing a value. */
package dev.millrace.engine.local.table;
