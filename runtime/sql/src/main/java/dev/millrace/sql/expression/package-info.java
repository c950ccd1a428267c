/** Turns parsed expressions into {@code Expr}s. */
package dev.millrace.sql.expression;
