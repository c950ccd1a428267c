/**
 * Tests pipelines in memory, with JUnit Jupiter. Start at {@link dev.millrace.testkit.PipelineKit}.
 */
package dev.millrace.testkit;
