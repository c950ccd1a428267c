package dev.millrace.runtime.maintain;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.FileSkipping;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.Source;
import dev.millrace.api.typing.Operands;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Builds the plan of a node's change, with {@link Weights}, from those of its inputs. It is exact
 * in the needed columns.
 */
final class Changes implements Plan.Visitor<Plan> {
  /**
   * Finding the changed keys takes a query, which pays only if it spares reading more than this.
   */
  private static final double LEAST_SHARE_TO_NARROW = 0.1;

  private final Analysis analysis;
  private final Evaluation evaluation;
  private final long bytes;
  private final IdentityHashMap<Plan, Plan> changes = new IdentityHashMap<>();
  private final IdentityHashMap<Plan, Plan> before = new IdentityHashMap<>();

  private Changes(Plan top, Analysis analysis, Evaluation evaluation) {
    this.analysis = analysis;
    this.evaluation = evaluation;
    this.bytes = bytesOf(top.nodes());
    for (Plan node : top.nodes()) {
      if (analysis.of(node).changes()) {
        before.put(
            node,
            node instanceof Plan.Scan scan
                ? new Plan.Scan(analysis.changeOf(scan).before())
                : node.withInputs(node.inputs().stream().map(this::before).toList()));
        boolean isSpared =
            !(node instanceof Plan.Scan) && node.inputs().stream().noneMatch(this::mayChange);
        changes.put(node, isSpared ? Weights.none(node.schema()) : node.accept(this));
      }
    }
  }

  /** The node changes, and its facts name no problem. */
  static Plan of(Plan top, Analysis analysis, Evaluation evaluation) {
    return new Changes(top, analysis, evaluation).netChangeOf(top);
  }

  /** As {@link #of}, where a row that was only rewritten may both go and come. */
  static Plan gross(Plan top, Analysis analysis, Evaluation evaluation) {
    return new Changes(top, analysis, evaluation).changeOf(top);
  }

  /** The size of the sources that these nodes scan. */
  static long bytesOf(Collection<Plan> nodes) {
    return nodes.stream()
        .filter(Plan.Scan.class::isInstance)
        .map(scan -> ((Plan.Scan) scan).source())
        .distinct()
        .mapToLong(Source::estimatedBytes)
        .sum();
  }

  @Override
  public Plan scan(Plan.Scan scan) {
    InputChange change = analysis.changeOf(scan);
    Plan added = Weights.added(new Plan.Scan(change.added()));
    return change.removed() == null
        ? added
        : Weights.sum(List.of(added, Weights.removed(new Plan.Scan(change.removed()))));
  }

  @Override
  public Plan held(Plan.Held held) {
    throw new IllegalStateException("An engine's own frame has no change");
  }

  @Override
  public Plan project(Plan.Project project) {
    Plan input = changeOf(project.input());
    return Weights.with(
        input, onlyNeeded(project, project.terms()), project.schema(), Weights.weight(input));
  }

  @Override
  public Plan filter(Plan.Filter filter) {
    return new Plan.Filter(changeOf(filter.input()), filter.condition());
  }

  @Override
  public Plan join(Plan.Join join) {
    JoinKeys keys = JoinKeys.of(join);
    if (join.type() == JoinType.FULL) {
      List<Plan> touched =
          IntStream.range(0, 2)
              .filter(side -> mayChange(join.inputs().get(side)))
              .mapToObj(
                  side -> ChangedKeys.distinct(netChangeOf(join.inputs().get(side)), keys.of(side)))
              .toList();
      return again(join, ChangedKeys.of(touched, evaluation), side -> true);
    }
    // First one side changes while the other is as it was, and then the other.
    int last = join.type() == JoinType.RIGHT ? 1 : 0;
    Plan lastInput = join.inputs().get(last);
    Plan firstInput = join.inputs().get(1 - last);
    List<Plan> parts = new ArrayList<>();
    if (mayChange(firstInput) && JoinKeys.isRowByRow(join, 1 - last)) {
      parts.add(rowByRow(join, 1 - last, before(lastInput)));
    } else if (mayChange(firstInput)) {
      parts.add(
          again(
              join,
              ChangedKeys.of(netChangeOf(firstInput), keys.of(1 - last), evaluation),
              side -> side != last));
    }
    if (mayChange(lastInput)) {
      parts.add(rowByRow(join, last, firstInput));
    }
    return Weights.sum(parts);
  }

  @Override
  public Plan aggregate(Plan.Aggregate aggregate) {
    return byKeys(aggregate, aggregate.keys());
  }

  @Override
  public Plan window(Plan.Window window) {
    return byKeys(window, window.partitionBy());
  }

  @Override
  public Plan sort(Plan.Sort sort) {
    return changeOf(sort.input());
  }

  @Override
  public Plan limit(Plan.Limit limit) {
    throw new IllegalStateException("A limit has no change");
  }

  @Override
  public Plan union(Plan.Union union) {
    return Weights.sum(
        Stream.concat(
                Stream.of(Weights.none(union.schema())),
                union.inputs().stream().filter(this::mayChange).map(this::changeOf))
            .toList());
  }

  @Override
  public Plan explode(Plan.Explode explode) {
    Plan input = changeOf(explode.input());
    int width = explode.input().schema().size();
    Plan elements =
        new Plan.Explode(
            input,
            explode.array(),
            explode.outer(),
            input.schema().plus(List.of(explode.schema().field(width))));
    return weightLast(elements, width, explode.schema());
  }

  /** The affected groups or partitions as they are, less as they were. */
  private Plan byKeys(Plan.Unary node, List<Term> terms) {
    ChangedKeys keys = ChangedKeys.of(netChangeOf(node.input()), terms, evaluation);
    if (keys.size() == 0) {
      return Weights.none(node.schema());
    }
    Versions rows = versions(node.input(), keys, terms);
    return Weights.difference(
        node.withInputs(List.of(rows.now())),
        node.withInputs(List.of(rows.then())),
        analysis.needed(node));
  }

  private record Versions(Plan now, Plan then) {}

  /**
   * The node's rows of some keys, among them all that its change has. Where the keys lie in most
   * files, these are read once, and the change is taken back from what they give.
   */
  private Versions versions(Plan node, ChangedKeys keys, List<Term> terms) {
    Plan now = keys.matching(node, terms);
    if (!mayChange(node)) {
      return new Versions(now, now);
    }
    BitSet needed = analysis.needed(node);
    if (2 * bytesOf(FileSkipping.apply(Evaluation.optimized(now)).nodes()) < bytesOf(node.nodes())
        || !needed.stream().allMatch(column -> Operands.isComparable(node.schema().type(column)))) {
      return new Versions(now, keys.matching(before(node), terms));
    }
    Plan kept =
        evaluation.retained(
            new Plan.Project(
                now, onlyNeeded(node, Terms.allColumns(node.schema())), node.schema()));
    Plan undone = Weights.sum(List.of(Weights.added(kept), Weights.negated(netChangeOf(node))));
    return new Versions(kept, Weights.copies(Weights.net(undone, needed)));
  }

  /** The terms of a node's columns, with null for those that the result does not depend on. */
  private List<Term> onlyNeeded(Plan node, List<Term> terms) {
    return IntStream.range(0, terms.size())
        .mapToObj(
            i ->
                analysis.needed(node).get(i)
                    ? terms.get(i)
                    : new Term.Literal(null, node.schema().type(i)))
        .toList();
  }

  /**
   * The change to the join's rows of these keys when some sides change, and others are as before.
   */
  private Plan again(Plan.Join join, ChangedKeys keys, IntPredicate changesNow) {
    if (keys.size() == 0) {
      return Weights.none(join.schema());
    }
    List<Versions> sides = new ArrayList<>();
    for (int side = 0; side < 2; side++) {
      Plan input = join.inputs().get(side);
      List<Term> terms = JoinKeys.of(join).of(side);
      sides.add(versions(changesNow.test(side) ? input : before(input), keys, terms));
    }
    return Weights.difference(
        join.withInputs(sides.stream().map(Versions::now).toList()),
        join.withInputs(sides.stream().map(Versions::then).toList()),
        analysis.needed(join));
  }

  /** One side's change, joined to those rows of the other that it can match. */
  private Plan rowByRow(Plan.Join join, int side, Plan other) {
    JoinKeys keys = JoinKeys.of(join);
    Plan change = netChangeOf(join.inputs().get(side));
    Plan matches = other;
    if (!keys.isEmpty()
        && (double) bytesOf(other.nodes()) > LEAST_SHARE_TO_NARROW * (double) bytes) {
      change = evaluation.retained(change);
      ChangedKeys changed = ChangedKeys.of(change, keys.of(side), evaluation);
      if (changed.size() == 0) {
        return Weights.none(join.schema());
      }
      // An inner join looks a scan's rows up in the change anyway.
      boolean looksUp =
          join.type() == JoinType.INNER && analysis.of(join.inputs().get(1 - side)).isLinear();
      matches =
          looksUp
              ? changed.around(other, keys.of(1 - side))
              : changed.matching(other, keys.of(1 - side));
    }
    List<Plan> sides = sides(side, change, matches);
    int weight = join.left().schema().size() + (side == 0 ? 0 : join.right().schema().size());
    boolean leftOnly = join.type() == JoinType.SEMI || join.type() == JoinType.ANTI;
    Schema schema =
        leftOnly ? change.schema() : sides.get(0).schema().plus(sides.get(1).schema().fields());
    Term condition = Terms.move(join.condition(), column -> column < weight ? column : column + 1);
    return weightLast(
        new Plan.Join(sides.get(0), sides.get(1), join.type(), condition, schema),
        weight,
        join.schema());
  }

  private static List<Plan> sides(int side, Plan onThatSide, Plan other) {
    return side == 0 ? List.of(onThatSide, other) : List.of(other, onThatSide);
  }

  private static Plan weightLast(Plan plan, int position, Schema schema) {
    List<Term> columns = new ArrayList<>(Terms.allColumns(plan.schema()));
    Term weight = columns.remove(position);
    return Weights.with(plan, columns, schema, weight);
  }

  private Plan changeOf(Plan node) {
    return requireNonNull(changes.get(node));
  }

  /** Rewritten rows cancel as late as they can, when filters have left fewer of them. */
  private Plan netChangeOf(Plan node) {
    Analysis.Facts facts = analysis.of(node);
    return facts.isLinear() && !facts.onlyAdds()
        ? Weights.net(changeOf(node), analysis.needed(node))
        : changeOf(node);
  }

  private boolean mayChange(Plan node) {
    return changes.containsKey(node) && !Evaluation.isKnownEmpty(changeOf(node));
  }

  private Plan before(Plan node) {
    return before.getOrDefault(node, node);
  }
}
