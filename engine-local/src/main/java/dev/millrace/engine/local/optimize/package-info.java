/** Rewrites plans and guesses their sizes. */
package dev.millrace.engine.local.optimize;
