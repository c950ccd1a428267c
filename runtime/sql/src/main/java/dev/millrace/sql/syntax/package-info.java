/**
 * Parses text with Spark's generated grammar, and reads names, literals and types from the tree.
 */
package dev.millrace.sql.syntax;
