/** Grouping and aggregate functions. */
package dev.millrace.engine.local.group;
