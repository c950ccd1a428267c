/** Finds engines, and holds plans to what each declares. */
package dev.millrace.runtime.engine;
