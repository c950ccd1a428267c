/** Takes terms apart, moves them between inputs and evaluates several at once. */
package dev.millrace.engine.local.term;
