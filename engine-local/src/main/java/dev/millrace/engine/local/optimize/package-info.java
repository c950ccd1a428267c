/**
 * Prepares an optimized plan for evaluation: shared results, and only the columns that are read.
 */
package dev.millrace.engine.local.optimize;
