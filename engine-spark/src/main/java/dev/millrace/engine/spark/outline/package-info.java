/** Tells the runtime what a native transform's Spark plan does and reads. */
package dev.millrace.engine.spark.outline;
