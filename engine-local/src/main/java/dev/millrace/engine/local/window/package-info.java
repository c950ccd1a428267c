/** Window functions. */
package dev.millrace.engine.local.window;
