/** SQL's names for the functions that {@code Frame} has. The type rules stay in {@code api}. */
package dev.millrace.sql.function;
