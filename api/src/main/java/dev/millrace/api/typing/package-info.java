/**
 * The type rules of Spark 4 in ANSI mode: which arguments a function takes, which casts they need
 * and what comes out. It serves {@code Frame} and is not for pipelines to call.
 */
package dev.millrace.api.typing;
