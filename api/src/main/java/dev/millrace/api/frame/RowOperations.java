package dev.millrace.api.frame;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import dev.millrace.api.typing.Calls;
import dev.millrace.api.typing.Operands;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Operations that choose or order a relation's rows. */
final class RowOperations {
  private RowOperations() {}

  static Relation filter(Relation relation, Node condition) {
    Binder binder = new Binder(relation);
    Term term = binder.condition(condition);
    return relation.over(new Plan.Filter(binder.plan(), term));
  }

  static Relation sort(Relation relation, List<Node> keys) {
    if (keys.isEmpty()) {
      throw new SchemaException("orderBy needs at least one key");
    }
    Binder binder = new Binder(relation);
    List<SortKey> sortKeys = keys.stream().map(binder::sortKey).toList();
    return relation.over(new Plan.Sort(binder.plan(), sortKeys));
  }

  static Relation limit(Relation relation, long count) {
    requireCount("limit", count);
    return relation.over(
        relation.plan() instanceof Plan.Limit last && !relation.isInput(last)
            ? new Plan.Limit(last.input(), last.offset(), Math.min(last.count(), count))
            : new Plan.Limit(relation.plan(), 0, count));
  }

  static Relation offset(Relation relation, long count) {
    requireCount("offset", count);
    Plan below = relation.plan();
    while (below instanceof Plan.Project project && !relation.isInput(below)) {
      below = project.input();
    }
    if (below instanceof Plan.Limit last && !relation.isInput(last) && count >= last.count()) {
      throw new SchemaException(
          "limit("
              + last.count()
              + ").offset("
              + count
              + ") is always empty. To page, write offset("
              + count
              + ").limit("
              + last.count()
              + ")");
    }
    return relation.over(new Plan.Limit(relation.plan(), count, Plan.Limit.ALL));
  }

  /** Keeps each key's first row. The other columns break ties, so that engines agree. */
  static Relation firstPerKey(Relation relation, List<Node> keys, List<Node> order) {
    if (keys.isEmpty()) {
      throw new SchemaException(
          "dropDuplicates needs at least one key; use distinct to compare whole rows");
    }
    Binder binder = new Binder(relation);
    List<Term> partitionBy = keys.stream().map(binder::key).toList();
    List<SortKey> orderBy = new ArrayList<>(order.stream().map(binder::sortKey).toList());
    binder.requireRowWise("dropDuplicates");
    if (order.isEmpty()) {
      orderBy.addAll(currentOrder(relation, relation.plan()));
    }
    for (Selected column : relation.visibleColumns()) {
      Term term = column.term();
      if (Operands.isComparable(term.type())
          && !partitionBy.contains(term)
          && orderBy.stream().noneMatch(key -> key.term().equals(term))) {
        orderBy.add(new SortKey(term, true, false));
      }
    }
    if (orderBy.isEmpty()) {
      orderBy.add(new SortKey(partitionBy.get(0), true, true));
    }
    AddedColumns added = new AddedColumns(relation.plan());
    Term position =
        added.window(partitionBy, orderBy, WindowCall.Ranking.ROW_NUMBER, "row_number()");
    return relation.over(
        new Plan.Filter(
            added.plan(), Calls.of(ScalarFunction.EQ, position, new Term.Literal(1, Type.INT))));
  }

  /** The keys of an earlier {@code orderBy}, as far as their columns are still there. */
  private static List<SortKey> currentOrder(Relation relation, Plan plan) {
    if (relation.isInput(plan)) {
      return List.of();
    }
    if (plan instanceof Plan.Sort sort) {
      return sort.keys();
    }
    if (plan instanceof Plan.Filter || plan instanceof Plan.Limit) {
      return currentOrder(relation, plan.inputs().get(0));
    }
    if (!(plan instanceof Plan.Project project)) {
      return List.of();
    }
    Function<Term.Column, Integer> position = column -> project.terms().indexOf(column);
    Schema below = project.input().schema();
    return currentOrder(relation, project.input()).stream()
        .takeWhile(
            key ->
                key.term().columns().stream()
                    .allMatch(i -> position.apply(Term.Column.of(below, i)) >= 0))
        .map(
            key ->
                new SortKey(
                    key.term()
                        .mapColumns(
                            column -> Term.Column.of(project.schema(), position.apply(column))),
                    key.ascending(),
                    key.nullsFirst()))
        .toList();
  }

  private static void requireCount(String operation, long count) {
    if (count < 0) {
      throw new SchemaException(operation + "(" + count + ") is negative");
    }
  }
}
