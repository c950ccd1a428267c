package dev.millrace.sql.query;

import static dev.millrace.api.frame.Expressions.expr;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Expressions;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.AggregateRules;
import dev.millrace.api.typing.Calls;
import dev.millrace.sql.relation.Conditions;
import dev.millrace.sql.relation.Relation;
import dev.millrace.sql.relation.Rows;
import dev.millrace.sql.relation.Variables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Joins one subquery to the rows of the query around it, under SQL's rules for nulls. */
final class Subqueries {
  private static final AggregateCall ROW_COUNT =
      AggregateRules.of(AggregateFunction.COUNT, List.of(), null);

  private final Derived.Subquery.Form form;
  private final Table table;
  private final Rows subquery;
  private final List<Term> row;
  private final Variables variables;

  Subqueries(Derived.Subquery.Form form, Table table, List<Term> row, Variables variables) {
    this.form = form;
    this.table = table;
    this.subquery = table.rows();
    this.row = row;
    this.variables = variables;
  }

  /** The rows for which {@code EXISTS} or {@code IN} is true. */
  Rows rowsWith(Rows rows) {
    return rows.with(subquery, (outer, inner) -> outer.join(JoinType.SEMI, inner, matches()));
  }

  /** The rows for which it is false. */
  Rows rowsWithout(Rows rows) {
    return rows.with(
        subquery,
        (outer, inner) -> {
          Relation unmatched = outer.join(JoinType.ANTI, inner, matches());
          if (row.isEmpty()) {
            return unmatched;
          }
          Term.Column doubtful = variables.create("unknown", Type.BOOLEAN);
          return withDoubt(unmatched, inner, doubtful)
              .filter(Calls.of(ScalarFunction.NOT, doubtful));
        });
  }

  Rows addValue(Rows rows, Term.Column value) {
    Table.Totals totals = table.totals();
    if (form == Derived.Subquery.Form.SCALAR && totals != null) {
      return rows.with(
          totals.input(),
          (outer, inner) ->
              outer
                  .withTotals(inner, totals.calls())
                  .extend(Map.of(value, totals.values().get(0))));
    }
    return rows.with(
        subquery,
        (outer, inner) ->
            switch (form) {
              case SCALAR -> withOnlyValue(outer, inner, value);
              case EXISTS ->
                  withExistence(
                      outer, inner.correlation().isEmpty() ? inner.limit(0, 1) : inner, value);
              case IN -> withMembership(outer, inner, value);
            });
  }

  private Term matches() {
    return Conditions.pairwise(ScalarFunction.EQ, row, table.scope().terms());
  }

  private Relation withOnlyValue(Relation outer, Relation inner, Term.Column value) {
    Term.Column count = variables.create("count", Type.LONG);
    Term.Column only = variables.like(value);
    Map<Term.Column, AggregateCall> calls = new LinkedHashMap<>();
    calls.put(count, ROW_COUNT);
    calls.put(only, AggregateRules.of(AggregateFunction.MIN, table.scope().terms(), null));
    Expr checked =
        Functions.when(
                expr(count).gt(1),
                Functions.raiseError(
                    Functions.lit("a subquery that is used as a value gave more than one row")))
            .otherwise(expr(only));
    return outer.withTotals(inner, calls).extend(Map.of(value, Expressions.bind(checked)));
  }

  private Relation withExistence(Relation outer, Relation inner, Term.Column exists) {
    Term.Column count = variables.create("count", Type.LONG);
    return outer
        .withTotals(inner, Map.of(count, ROW_COUNT))
        .extend(Map.of(exists, Expressions.bind(expr(count).gt(0))));
  }

  private Relation withMembership(Relation outer, Relation inner, Term.Column value) {
    Term.Column found = variables.create("found", Type.BOOLEAN);
    Term.Column doubtful = variables.create("unknown", Type.BOOLEAN);
    Expr result = Functions.when(expr(found), true).when(expr(doubtful).not(), false);
    return withDoubt(withExistence(outer, inner.filter(matches()), found), inner, doubtful)
        .extend(Map.of(value, Expressions.bind(result)));
  }

  /** Adds whether the comparison with some row of the subquery is null. */
  private Relation withDoubt(Relation outer, Relation inner, Term.Column doubtful) {
    if (row.size() > 1) {
      return withDoubtOfRows(outer, inner, doubtful);
    }
    Term.Column rows = variables.create("rows", Type.LONG);
    Term.Column values = variables.create("values", Type.LONG);
    Map<Term.Column, AggregateCall> calls = new LinkedHashMap<>();
    calls.put(rows, ROW_COUNT);
    calls.put(values, AggregateRules.of(AggregateFunction.COUNT, table.scope().terms(), null));
    Expr doubt = expr(values).lt(expr(rows)).or(expr(row.get(0)).isNull().and(expr(rows).gt(0)));
    return outer.withTotals(inner, calls).extend(Map.of(doubtful, Expressions.bind(doubt)));
  }

  /** This needs a comparison of every pair, so each half is narrowed to the rows with a null. */
  private Relation withDoubtOfRows(Relation outer, Relation inner, Term.Column doubtful) {
    Relation unknown = inner.filter(Calls.of(ScalarFunction.IS_NULL, matches()));
    Term.Column byInner = variables.like(doubtful);
    Term.Column byOuter = variables.like(doubtful);
    Relation half = withExistence(outer, unknown.filter(hasNull(table.scope().terms())), byInner);
    return withExistence(half, unknown.filter(hasNull(row)), byOuter)
        .extend(Map.of(doubtful, Calls.of(ScalarFunction.OR, byInner, byOuter)));
  }

  private static Term hasNull(List<Term> values) {
    return Calls.combine(
        ScalarFunction.OR,
        values.stream().map(value -> Calls.of(ScalarFunction.IS_NULL, value)).toList());
  }
}
