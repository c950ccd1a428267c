/**
 * The suite that every engine passes. Extend {@link
 * dev.millrace.testkit.conformance.EngineConformance}.
 */
package dev.millrace.testkit.conformance;
