/** What an engine implements, and what the runtime gives it. */
package dev.millrace.api.spi;
