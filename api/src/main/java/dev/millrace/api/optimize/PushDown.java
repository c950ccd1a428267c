package dev.millrace.api.optimize;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Moves conditions past one node, towards the sources. Only conditions that cannot fail move, so
 * one that can still meets no row that it would not have met where it was written.
 */
record PushDown(List<Term> conditions, Predicate<Plan> isShared, Estimator estimator)
    implements Plan.Visitor<Step> {
  /**
   * Putting definitions into a condition, projection after projection, could double it each time.
   */
  private static final int LARGEST_INLINED = 64;

  @Override
  public Step scan(Plan.Scan scan) {
    return Step.finished(Conditions.filter(scan, conditions));
  }

  @Override
  public Step held(Plan.Held held) {
    return Step.finished(Conditions.filter(held, conditions));
  }

  @Override
  public Step project(Plan.Project project) {
    BitSet safe = new BitSet();
    BitSet read = Terms.columns(conditions);
    read.stream()
        .filter(column -> !Fallibility.canFail(project.terms().get(column)))
        .forEach(safe::set);
    // A condition on no column passes too.
    safe.set(project.terms().size());
    return past(project, project.terms(), safe);
  }

  @Override
  public Step filter(Plan.Filter filter) {
    List<Term> safe = new ArrayList<>();
    List<Term> fallible = new ArrayList<>();
    for (Term condition : Conditions.split(filter.condition())) {
      (Fallibility.canFail(condition) ? fallible : safe).add(condition);
    }
    safe.addAll(conditions);
    return !fallible.isEmpty() && InnerJoins.startAt(filter.input(), isShared)
        ? new InnerJoins(filter.input(), isShared).step(safe, fallible, estimator)
        : Step.over(filter.input(), safe, input -> Conditions.filter(input, fallible));
  }

  @Override
  public Step join(Plan.Join join) {
    return InnerJoins.startAt(join, isShared)
        ? new InnerJoins(join, isShared).step(conditions, List.of(), estimator)
        : new JoinPushDown(join).step(conditions);
  }

  @Override
  public Step aggregate(Plan.Aggregate aggregate) {
    List<Term> keys = aggregate.keys();
    BitSet exact = new BitSet();
    IntStream.range(0, keys.size()).filter(key -> isExact(keys.get(key))).forEach(exact::set);
    return past(aggregate, keys, exact);
  }

  @Override
  public Step window(Plan.Window window) {
    BitSet keys =
        Terms.columns(
            window.partitionBy().stream()
                .filter(key -> key instanceof Term.Column && isExact(key))
                .toList());
    return past(window, Terms.allColumns(window.input().schema()), keys);
  }

  @Override
  public Step sort(Plan.Sort sort) {
    return Step.over(sort.input(), conditions, input -> sort.withInputs(List.of(input)));
  }

  @Override
  public Step limit(Plan.Limit limit) {
    return past(limit, List.of(), new BitSet());
  }

  @Override
  public Step union(Plan.Union union) {
    return new Step(
        union.inputs().stream().map(input -> new Step.Input(input, conditions)).toList(),
        results -> {
          List<Plan> branches = new ArrayList<>();
          for (int i = 0; i < results.size(); i++) {
            Plan result = results.get(i);
            branches.addAll(
                result instanceof Plan.Union && !isShared.test(union.inputs().get(i))
                    ? result.inputs()
                    : List.of(result));
          }
          return new Plan.Union(branches, union.schema());
        });
  }

  @Override
  public Step explode(Plan.Explode explode) {
    Schema input = explode.input().schema();
    return past(explode, Terms.allColumns(input), Terms.span(0, input.size()));
  }

  /** Moves below the node what the conditions say of {@code passable}, given their definitions. */
  private Step past(Plan.Unary node, List<Term> definitions, BitSet passable) {
    List<Term> below = new ArrayList<>();
    List<Term> above = new ArrayList<>();
    for (Term condition : conditions) {
      Optional<Term> passing =
          passable.isEmpty()
              ? Optional.empty()
              : Conditions.implied(condition, passable)
                  .map(implied -> Terms.inline(implied, definitions))
                  .filter(
                      inlined ->
                          !Fallibility.canFail(inlined)
                              && size(inlined) <= Math.max(LARGEST_INLINED, size(condition)));
      passing.map(Conditions::split).ifPresent(below::addAll);
      if (passing.isEmpty() || !Terms.readsOnly(condition, passable)) {
        above.add(condition);
      }
    }
    return Step.over(
        node.input(), below, input -> Conditions.filter(node.withInputs(List.of(input)), above));
  }

  /** Whether equal keys are the same value; a condition could tell -0.0 from 0.0. */
  private static boolean isExact(Term key) {
    return !key.type().kind().isFloating() && !key.type().kind().isNested();
  }

  private static int size(Term term) {
    int size = 1;
    for (Term argument : term.arguments()) {
      size += size(argument);
    }
    return size;
  }
}
