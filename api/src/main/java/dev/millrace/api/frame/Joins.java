package dev.millrace.api.frame;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Calls;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

final class Joins {
  private final Relation left;
  private final Relation right;
  private final JoinType type;
  private final Relation pairs;

  Joins(Relation left, Relation right, JoinType type) {
    this.left = left;
    this.right = right;
    this.type = type;
    List<Slot> slots =
        Stream.concat(
                left.slots().stream().map(slot -> slot.joined(left)),
                right.slots().stream().map(slot -> slot.joined(right)))
            .toList();
    Schema schema = left.plan().schema().plus(right.plan().schema().fields());
    Plan all =
        new Plan.Join(
            left.plan(),
            right.plan(),
            JoinType.CROSS,
            new Term.Literal(true, Type.BOOLEAN),
            schema);
    this.pairs = left.alsoFrom(right).with(all, slots);
  }

  Relation on(Node condition) {
    Binder binder = new Binder(pairs);
    Term term = binder.condition(condition);
    binder.requireRowWise("a join's condition");
    return on(term);
  }

  Relation on(Term condition) {
    JoinType kept = type == JoinType.CROSS ? JoinType.INNER : type;
    boolean leftOnly = type == JoinType.SEMI || type == JoinType.ANTI;
    Relation shape = leftOnly ? left : pairs;
    return shape.over(
        new Plan.Join(left.plan(), right.plan(), kept, condition, shape.plan().schema()));
  }

  /** Each key comes once and first, then the left's other columns, then the right's. */
  Relation using(List<String> names) {
    if (names.isEmpty()) {
      if (type != JoinType.CROSS) {
        throw new SchemaException(
            "a join needs key columns or a condition; use crossJoin for every pair of rows");
      }
      return pairs;
    }
    List<Selected> others = pairs.columns();
    List<Selected> keys = new ArrayList<>();
    List<Term> matches = new ArrayList<>();
    Set<Integer> moved = new HashSet<>();
    Set<Integer> seen = new HashSet<>();
    for (String name : names) {
      int a = new Scope(left).position(name);
      int b = left.slots().size() + new Scope(right).position(name);
      if (!seen.add(a)) {
        throw new SchemaException("the join names the key '" + name + "' twice");
      }
      Term leftKey = others.get(a).term();
      Term rightKey = others.get(b).term();
      matches.add(
          Binder.checked(
              "the join on '" + name + "'", () -> Calls.of(ScalarFunction.EQ, leftKey, rightKey)));
      if (type == JoinType.FULL) {
        keys.add(
            Selected.computed(
                others.get(a).name(), Calls.of(ScalarFunction.COALESCE, leftKey, rightKey)));
      } else {
        int shown = type == JoinType.RIGHT ? b : a;
        keys.add(others.get(shown));
        moved.add(shown);
      }
      for (int index : List.of(a, b)) {
        others.set(index, others.get(index).withSlot(others.get(index).slot().hide()));
      }
    }
    Relation joined = on(Calls.combine(ScalarFunction.AND, matches));
    IntStream.range(0, joined.slots().size())
        .filter(i -> !moved.contains(i))
        .mapToObj(others::get)
        .forEach(keys::add);
    return joined.project(joined.plan(), keys);
  }
}
