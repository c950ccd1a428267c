/** Puts rows into a file or a database table in one step, with a receipt of what was put there. */
package dev.millrace.runtime.sink;
