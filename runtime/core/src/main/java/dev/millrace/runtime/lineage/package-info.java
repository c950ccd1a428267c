/** Tells where rows and columns come from, by looking at plans and never at data. */
package dev.millrace.runtime.lineage;
