/** Sorting and top-N. */
package dev.millrace.engine.local.sort;
