/**
 * Where datasets and their build records are kept: Delta tables, memory, and branches over either.
 */
package dev.millrace.runtime.store;
