package dev.millrace.api.optimize;

import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/**
 * Adjacent inner joins, with the filters and the projections between them that compute nothing, as
 * one set of inputs and conditions. A column is known by its position among the columns of all
 * inputs.
 */
final class InnerJoins {
  /** Ordering takes cubic time, so a longer run of joins is ordered in parts. */
  private static final int MOST_JOINS = 64;

  /** The projections and filters that are looked through between two joins. */
  private static final int MOST_STEPS_BETWEEN = 16;

  private final Predicate<Plan> isShared;
  private final Schema schema;
  private final List<Plan> inputs = new ArrayList<>();
  private final List<Term> conditions = new ArrayList<>();
  private final List<Term> outputs;
  private int joins;
  private int width;

  InnerJoins(Plan top, Predicate<Plan> isShared) {
    this.isShared = isShared;
    this.schema = top.schema();
    this.outputs = add(top);
  }

  /** Whether the node is an inner join that may move, or only passes on such a join's rows. */
  static boolean startAt(Plan plan, Predicate<Plan> isShared) {
    Plan node = plan;
    for (int steps = 0; steps < MOST_STEPS_BETWEEN && !isShared.test(node); steps++) {
      if (node instanceof Plan.Join join) {
        return (join.type() == JoinType.INNER || join.type() == JoinType.CROSS)
            && isSafe(join.condition());
      }
      boolean passesOn =
          (node instanceof Plan.Filter filter && isSafe(filter.condition()))
              || (node instanceof Plan.Project && Terms.asPositions(node.terms()).isPresent());
      if (!passesOn) {
        return false;
      }
      node = node.inputs().get(0);
    }
    return false;
  }

  /**
   * The joins' rows that meet the conditions. Those that can fail are in the order of evaluation.
   */
  Step step(List<Term> safe, List<Term> fallible, Estimator estimator) {
    safe.forEach(condition -> conditions.add(Terms.inline(condition, outputs)));
    List<Term> between = new ArrayList<>(conditions);
    List<Step.Input> filtered = new ArrayList<>();
    int start = 0;
    for (Plan input : inputs) {
      int offset = start;
      start += input.schema().size();
      BitSet columns = Terms.span(offset, start);
      List<Term> own =
          conditions.stream()
              .flatMap(condition -> Conditions.implied(condition, columns).stream())
              .map(condition -> Terms.shift(condition, -offset))
              .toList();
      filtered.add(new Step.Input(input, own));
      between.removeIf(condition -> Terms.readsOnly(condition, columns));
    }
    List<Term> guarded =
        fallible.stream().map(condition -> Terms.inline(condition, outputs)).toList();
    return new Step(
        filtered,
        results ->
            new JoinOrder(results, between, estimator).join(guarded).project(outputs, schema));
  }

  /** Returns the node's columns. */
  private List<Term> add(Plan node) {
    if (joins == MOST_JOINS || !startAt(node, isShared)) {
      int offset = width;
      inputs.add(node);
      width += node.schema().size();
      return Terms.allColumns(node.schema()).stream()
          .map(column -> Terms.shift(column, offset))
          .toList();
    }
    joins += node instanceof Plan.Join ? 1 : 0;
    List<Term> columns = new ArrayList<>();
    node.inputs().forEach(input -> columns.addAll(add(input)));
    List<Term> terms = node.terms().stream().map(term -> Terms.inline(term, columns)).toList();
    if (node instanceof Plan.Project) {
      return terms;
    }
    conditions.addAll(Conditions.split(terms.get(0)));
    return columns;
  }

  private static boolean isSafe(Term condition) {
    return Conditions.split(condition).stream().noneMatch(Fallibility::canFail);
  }
}
