/**
 * Where datasets and their build records are kept, and the one commit by which they change: Delta
 * tables, memory, and branches over either.
 */
package dev.millrace.runtime.store;
