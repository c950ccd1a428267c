/** Numbers distinct keys, for grouping, joining and partitioning. */
package dev.millrace.engine.local.key;
