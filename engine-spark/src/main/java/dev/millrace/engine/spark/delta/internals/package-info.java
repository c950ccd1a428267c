/**
 * The only code that uses delta-spark's own classes, which change from release to release. No
 * public member here has one of them in its signature.
 */
package dev.millrace.engine.spark.delta.internals;
