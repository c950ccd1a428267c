/** The 22 TPC-H queries with their validation parameters, as the pipeline {@code tpch}. */
package dev.millrace.examples.tpch.queries;
