package dev.millrace.sql.query;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Operands;
import dev.millrace.sql.relation.Rows;
import dev.millrace.sql.relation.Variables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rows, and the variables of theirs that names reach.
 *
 * @param totals present when the query does nothing but aggregate all its input into one row
 */
record Table(Rows rows, Scope scope, @Nullable Totals totals) {
  /** The same query, taken apart, so that a scalar subquery can join its groups directly. */
  record Totals(Rows input, Map<Term.Column, AggregateCall> calls, List<Term> values) {}

  Table(Rows rows, Scope scope) {
    this(rows, scope, null);
  }

  /** Computes these columns into new variables. */
  static Table of(Rows rows, List<Column> columns, Variables variables) {
    Map<Term, Term.Column> made = new HashMap<>();
    Map<Term.Column, Term> terms = new LinkedHashMap<>();
    List<Column> named = new ArrayList<>();
    for (Column column : columns) {
      Term.Column variable =
          made.computeIfAbsent(column.term(), term -> variables.create(column.name(), term.type()));
      terms.put(variable, column.term());
      named.add(column.withTerm(variable));
    }
    return new Table(rows.then(relation -> relation.select(terms)), new Scope(named));
  }

  /** The visible columns in new variables, each in its own. */
  Table copy(Variables variables) {
    Map<Term.Column, Term> terms = new LinkedHashMap<>();
    List<Column> named = new ArrayList<>();
    for (Column column : scope.visible()) {
      Term.Column variable = variables.like(column.term());
      terms.put(variable, column.term());
      named.add(column.withTerm(variable));
    }
    return new Table(rows.then(relation -> relation.select(terms)), new Scope(named));
  }

  Table named(List<String> table, List<String> names) {
    return new Table(rows, scope.named(table, names));
  }

  /** Its distinct rows. */
  Table distinct(Variables variables) {
    Map<Term.Column, Term> keys = new LinkedHashMap<>();
    Map<Term, Term.Column> made = new HashMap<>();
    for (Term term : scope.terms()) {
      keys.put(made.computeIfAbsent(Operands.comparable(term), variables::like), term);
    }
    return new Table(
        rows.then(relation -> relation.aggregate(keys, Map.of())),
        new Scope(
            scope.visible().stream()
                .map(column -> column.withTerm(requireNonNull(made.get(column.term()))))
                .toList()));
  }
}
