package dev.millrace.engine.spark.tune;

import dev.millrace.api.frame.JoinType;
import dev.millrace.api.optimize.KeySet;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Hands a join's keys down to the large scans that a column comes from. Nothing is handed to a
 * place where fewer rows would make other rows: below a limit, or to an outer join's padded side.
 *
 * @param allowsPartialGroups whether nothing can fail for an unwanted group that has lost only some
 *     of its rows
 * @param isShared the nodes that have other readers
 * @param restrict gives the source that replaces a scan's, from the column's position in it
 */
record KeyPushing(
    boolean allowsPartialGroups,
    Predicate<Plan> isShared,
    Predicate<Source> isLarge,
    BiFunction<Source, Integer, Source> restrict) {
  /** The plan with the keys applied to {@code column}, if they reach a scan. */
  Optional<Plan> into(Plan plan, int column) {
    return isShared.test(plan) ? Optional.empty() : plan.accept(new Descent(this, column));
  }

  /** The pairs of a left and a right column, each by its own position, that must be equal. */
  static List<int[]> equalColumns(Plan.Join join) {
    int width = join.left().schema().size();
    List<int[]> pairs = new ArrayList<>();
    for (Term part : Terms.conjuncts(join.condition())) {
      if (Terms.is(part, ScalarFunction.EQ)
          && part.arguments().get(0) instanceof Term.Column a
          && part.arguments().get(1) instanceof Term.Column b
          && a.type().equals(b.type())
          && KeySet.canHold(a.type())
          && (a.index() < width) != (b.index() < width)) {
        pairs.add(
            new int[] {Math.min(a.index(), b.index()), Math.max(a.index(), b.index()) - width});
      }
    }
    return pairs;
  }

  private record Descent(KeyPushing keys, int column) implements Plan.Visitor<Optional<Plan>> {
    @Override
    public Optional<Plan> scan(Plan.Scan scan) {
      return Optional.of(scan.source())
          .filter(keys.isLarge)
          .map(source -> new Plan.Scan(keys.restrict.apply(source, column)));
    }

    @Override
    public Optional<Plan> held(Plan.Held held) {
      return Optional.empty();
    }

    @Override
    public Optional<Plan> project(Plan.Project project) {
      return through(project, project.terms());
    }

    @Override
    public Optional<Plan> filter(Plan.Filter filter) {
      return below(filter, column);
    }

    @Override
    public Optional<Plan> join(Plan.Join join) {
      int width = join.left().schema().size();
      int side = column < width ? 0 : 1;
      int own = column - side * width;
      JoinType type = join.type();
      if (type == JoinType.FULL || type == (side == 0 ? JoinType.RIGHT : JoinType.LEFT)) {
        return Optional.empty();
      }
      Optional<Plan> near = keys.into(join.inputs().get(side), own);
      Optional<Plan> far =
          equalColumns(join).stream()
              .filter(
                  pair -> pair[side] == own && (type == JoinType.INNER || type == JoinType.SEMI))
              .findFirst()
              .flatMap(pair -> keys.into(join.inputs().get(1 - side), pair[1 - side]));
      List<Plan> sides = new ArrayList<>(join.inputs());
      near.ifPresent(plan -> sides.set(side, plan));
      far.ifPresent(plan -> sides.set(1 - side, plan));
      return near.or(() -> far).map(reached -> join.withInputs(sides));
    }

    @Override
    public Optional<Plan> aggregate(Plan.Aggregate aggregate) {
      return keys.allowsPartialGroups ? through(aggregate, aggregate.keys()) : Optional.empty();
    }

    @Override
    public Optional<Plan> window(Plan.Window window) {
      return Optional.empty();
    }

    @Override
    public Optional<Plan> sort(Plan.Sort sort) {
      return below(sort, column);
    }

    @Override
    public Optional<Plan> limit(Plan.Limit limit) {
      return Optional.empty();
    }

    @Override
    public Optional<Plan> union(Plan.Union union) {
      List<Optional<Plan>> reached =
          union.inputs().stream().map(input -> keys.into(input, column)).toList();
      return reached.stream().allMatch(Optional::isEmpty)
          ? Optional.empty()
          : Optional.of(
              union.withInputs(
                  IntStream.range(0, reached.size())
                      .mapToObj(i -> reached.get(i).orElse(union.inputs().get(i)))
                      .toList()));
    }

    @Override
    public Optional<Plan> explode(Plan.Explode explode) {
      return through(explode, Terms.allColumns(explode.input().schema()));
    }

    private Optional<Plan> through(Plan.Unary node, List<Term> definitions) {
      return column < definitions.size() && definitions.get(column) instanceof Term.Column passed
          ? below(node, passed.index())
          : Optional.empty();
    }

    private Optional<Plan> below(Plan.Unary node, int position) {
      return keys.into(node.input(), position).map(input -> node.withInputs(List.of(input)));
    }
  }
}
