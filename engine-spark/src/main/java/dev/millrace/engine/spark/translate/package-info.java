/**
 * Turns a checked plan into Spark's resolved logical plan. Every expression carries its own ANSI
 * mode and zone, so that a session's settings do not change results.
 */
package dev.millrace.engine.spark.translate;
