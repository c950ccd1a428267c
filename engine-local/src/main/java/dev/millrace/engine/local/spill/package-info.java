/**
 * The memory budget. Rows that an operator must hold, and may not, are divided into parts on disk,
 * and the operator then runs in memory on each part.
 */
@org.jspecify.annotations.NullMarked
package dev.millrace.engine.local.spill;
