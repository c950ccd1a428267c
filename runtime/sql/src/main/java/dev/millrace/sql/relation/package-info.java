/**
 * Builds plans from operators that name their columns by variable, and may read the variables of an
 * enclosing query. Correlated subqueries become joins here.
 */
package dev.millrace.sql.relation;
