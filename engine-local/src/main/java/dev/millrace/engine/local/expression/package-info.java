/** Evaluates terms over batches, with the values and errors of Spark in ANSI mode and UTC. */
package dev.millrace.engine.local.expression;
