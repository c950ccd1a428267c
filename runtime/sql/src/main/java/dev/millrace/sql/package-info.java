/** Spark SQL as portable frames, expressions and transforms. */
package dev.millrace.sql;
