/** Resolves the names in a parsed query, checks it, and makes its plan. */
package dev.millrace.sql.query;
