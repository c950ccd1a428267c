/** Opens warehouses of stored format 1. No other package knows that format. */
package dev.millrace.runtime.migration;
