/** Rearranges and converts vectors. */
package dev.millrace.engine.local.vector;
