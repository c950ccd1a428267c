package dev.millrace.sql.query;

import dev.millrace.api.plan.Term;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A column as names reach it.
 *
 * @param table the name that may be written before its own
 * @param hidden a key of a {@code USING} join, which only its table's name still reaches
 */
record Column(List<String> table, String name, Term term, boolean hidden) {
  Column(String name, Term term) {
    this(List.of(), name, term, false);
  }

  Column hide() {
    return new Column(table, name, term, true);
  }

  Column withTerm(Term other) {
    return new Column(table, name, other, hidden);
  }

  /** Whether the names are the last parts of its table's. */
  boolean isIn(List<String> qualifier) {
    int skipped = table.size() - qualifier.size();
    return skipped >= 0
        && IntStream.range(0, qualifier.size())
            .allMatch(i -> qualifier.get(i).equalsIgnoreCase(table.get(skipped + i)));
  }

  String qualifiedName() {
    return table.isEmpty() ? name : table.get(table.size() - 1) + "." + name;
  }
}
