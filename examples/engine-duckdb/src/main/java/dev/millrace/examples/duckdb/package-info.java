/** An engine that runs each plan as one SQL query in an embedded DuckDB. */
package dev.millrace.examples.duckdb;
