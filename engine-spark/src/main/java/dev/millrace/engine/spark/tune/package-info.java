/** Fits a query to the size of what it reads, before Spark plans it. */
package dev.millrace.engine.spark.tune;
