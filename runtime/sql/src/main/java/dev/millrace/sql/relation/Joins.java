package dev.millrace.sql.relation;

import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Calls;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Joins relations. The right side's correlation becomes part of the join's condition. */
final class Joins {
  private Joins() {}

  static Relation join(Relation left, JoinType type, Relation right, Term condition) {
    return switch (type) {
      case INNER, CROSS -> inner(left, right, condition);
      case LEFT, SEMI, ANTI -> keepingLeft(left, type, right, condition);
      case RIGHT -> keepingLeft(right.under(left.outer()), JoinType.LEFT, left, condition);
      case FULL -> full(left, right, condition);
    };
  }

  static Relation withTotals(
      Relation rows, Relation subquery, Map<Term.Column, AggregateCall> calls) {
    Map<Term.Column, AggregateCall> unpadded = new LinkedHashMap<>();
    Map<Term.Column, Term> padded = new LinkedHashMap<>();
    calls.forEach(
        (variable, call) -> {
          Term.Column total = rows.outer().variables().like(variable);
          unpadded.put(total, call);
          padded.put(variable, orEmpty(total, call));
        });
    Relation totals = subquery.aggregate(Map.of(), unpadded);
    return rows.join(
            totals.correlation().isEmpty() ? JoinType.INNER : JoinType.LEFT,
            totals,
            Conditions.TRUE)
        .extend(padded);
  }

  /** What an aggregate gives for no rows, where the join has found no group. */
  private static Term orEmpty(Term total, AggregateCall call) {
    return switch (call.function()) {
      case COUNT, COUNT_DISTINCT ->
          Calls.of(ScalarFunction.COALESCE, total, new Term.Literal(0L, Type.LONG));
      case COLLECT_LIST, COLLECT_SET ->
          Calls.of(
              ScalarFunction.COALESCE,
              total,
              new Term.Call(ScalarFunction.ARRAY, List.of(), call.type()));
      default -> total;
    };
  }

  private static Relation inner(Relation left, Relation right, Term condition) {
    Relation pairs = pairs(left, right);
    List<Term> own = new ArrayList<>();
    List<Term> waiting = new ArrayList<>(left.correlation());
    for (Term part : Relation.concat(right.correlation(), Conditions.split(condition))) {
      (pairs.isLocal(part) ? own : waiting).add(part);
    }
    return node(left, JoinType.INNER, right, Conditions.all(own), waiting);
  }

  private static Relation keepingLeft(Relation left, JoinType type, Relation right, Term given) {
    Term condition = Conditions.all(Relation.concat(right.correlation(), Conditions.split(given)));
    Relation kept =
        Correlation.providing(
            left, Correlation.outerVariables(pairs(left, right), List.of(condition)));
    Term local =
        condition.mapColumns(
            variable ->
                right.variables().contains(variable)
                    ? variable
                    : Correlation.local(kept, variable));
    return node(kept, type, right, local, kept.correlation());
  }

  private static Relation full(Relation left, Relation right, Term condition) {
    Set<Term.Column> outer =
        Correlation.outerVariables(
            pairs(left, right),
            Relation.concat(
                Relation.concat(left.correlation(), right.correlation()), List.of(condition)));
    if (outer.isEmpty()) {
      return node(left, JoinType.FULL, right, condition, List.of());
    }
    Relation first = Correlation.copying(left, outer);
    Relation second = Correlation.copying(right, outer);
    List<Term> matches = new ArrayList<>();
    matches.add(
        condition.mapColumns(
            variable -> outer.contains(variable) ? Correlation.local(first, variable) : variable));
    Map<Term.Column, Term> copies = new LinkedHashMap<>();
    List<Term> links = new ArrayList<>();
    for (Term.Column variable : outer) {
      Term[] sides = {Correlation.local(first, variable), Correlation.local(second, variable)};
      matches.add(Calls.of(ScalarFunction.EQ_NULL_SAFE, sides));
      Term.Column copy = left.outer().variables().like(variable);
      copies.put(copy, Calls.of(ScalarFunction.COALESCE, sides));
      links.add(Correlation.link(copy, variable));
    }
    return node(first, JoinType.FULL, second, Conditions.all(matches), List.of())
        .extend(copies)
        .filter(Conditions.all(links));
  }

  private static Relation node(
      Relation left, JoinType type, Relation right, Term condition, List<Term> correlation) {
    Relation pairs = pairs(left, right);
    Relation shape = type == JoinType.SEMI || type == JoinType.ANTI ? left : pairs;
    JoinType kind =
        type == JoinType.INNER && condition.equals(Conditions.TRUE) ? JoinType.CROSS : type;
    Plan plan =
        new Plan.Join(
            left.plan(), right.plan(), kind, pairs.positional(condition), shape.plan().schema());
    return new Relation(left.outer(), plan, shape.variables(), correlation, List.of());
  }

  /** What a join's condition sees. */
  private static Relation pairs(Relation left, Relation right) {
    Schema schema = left.plan().schema().plus(right.plan().schema().fields());
    return Relation.of(
        left.outer(),
        new Plan.Join(left.plan(), right.plan(), JoinType.CROSS, Conditions.TRUE, schema),
        Relation.concat(left.variables(), right.variables()));
  }
}
