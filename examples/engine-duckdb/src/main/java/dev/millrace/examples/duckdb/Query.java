package dev.millrace.examples.duckdb;

import java.util.List;
import java.util.Set;

/**
 * SQL that holds none of the user's names or text: columns go by position, and text is bound.
 *
 * @param risks the expressions that can fail, as the user wrote them
 */
record Query(String sql, List<Object> parameters, Set<String> risks) {}
