/** Finds join keys in terms, and evaluates several terms at once. */
package dev.millrace.engine.local.term;
