/** Turns {@code CREATE} statements and bare queries into transforms. */
package dev.millrace.sql.statement;
