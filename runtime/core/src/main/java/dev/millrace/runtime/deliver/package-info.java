/**
 * Sinks as nodes of the graph: what each must send, and sending it once the transforms have ended.
 */
package dev.millrace.runtime.deliver;
