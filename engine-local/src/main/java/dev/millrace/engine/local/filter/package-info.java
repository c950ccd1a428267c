/** Filters, including those that a join derives from its keys. */
package dev.millrace.engine.local.filter;
