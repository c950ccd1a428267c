package dev.millrace.engine.local.optimize;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.term.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Moves filters towards the sources. Only conditions that cannot fail move, so one that can still
 * meets no row that it would not have met where it was written.
 */
final class PushDown {
  /**
   * Putting definitions into a condition, projection after projection, could double it each time.
   */
  private static final int LARGEST_INLINED = 64;

  private PushDown() {}

  static Plan apply(Plan plan) {
    return push(plan, List.of());
  }

  /** The rows of {@code plan} for which all the conditions, none of which can fail, are true. */
  static Plan push(Plan plan, List<Term> conditions) {
    if (plan instanceof Plan.Filter filter) {
      return intoFilter(filter, conditions);
    } else if (plan instanceof Plan.Join join) {
      return JoinPushDown.push(join, conditions);
    } else if (plan instanceof Plan.Project project) {
      return past(project, conditions, project.terms(), Terms.span(0, project.terms().size()));
    } else if (plan instanceof Plan.Aggregate aggregate) {
      List<Term> keys = aggregate.keys();
      BitSet exact = new BitSet();
      IntStream.range(0, keys.size()).filter(key -> isExact(keys.get(key))).forEach(exact::set);
      return past(aggregate, conditions, keys, exact);
    } else if (plan instanceof Plan.Window window) {
      BitSet keys =
          Terms.columns(
              window.partitionBy().stream()
                  .filter(key -> key instanceof Term.Column && isExact(key))
                  .toList());
      return past(window, conditions, Terms.allColumns(window.input().schema()), keys);
    } else if (plan instanceof Plan.Explode explode) {
      Schema input = explode.input().schema();
      return past(explode, conditions, Terms.allColumns(input), Terms.span(0, input.size()));
    } else if (plan instanceof Plan.Limit limit) {
      return Plans.filter(limit(limit, apply(limit.input())), conditions);
    } else if (plan instanceof Plan.Scan) {
      return Plans.filter(plan, conditions);
    }
    List<Plan> inputs = new ArrayList<>();
    for (Plan input : plan.inputs()) {
      Plan pushed = push(input, conditions);
      inputs.addAll(
          plan instanceof Plan.Union && pushed instanceof Plan.Union
              ? pushed.inputs()
              : List.of(pushed));
    }
    return Plans.withInputs(plan, inputs);
  }

  private static Plan intoFilter(Plan.Filter filter, List<Term> conditions) {
    List<Term> safe = new ArrayList<>();
    List<Term> fallible = new ArrayList<>();
    for (Term condition : Conditions.split(filter.condition())) {
      (Fallibility.canFail(condition) ? fallible : safe).add(condition);
    }
    safe.addAll(conditions);
    Plan input = push(filter.input(), safe);
    if (!fallible.isEmpty()
        && input instanceof Plan.Join join
        && JoinPushDown.isFirstKey(fallible.get(0), join)) {
      input =
          new Plan.Join(join.left(), join.right(), join.type(), fallible.remove(0), join.schema());
    }
    return Plans.filter(input, fallible);
  }

  /**
   * Moves below the node those conditions that read only {@code passable}, given their definitions.
   */
  private static Plan past(
      Plan.Unary node, List<Term> conditions, List<Term> definitions, BitSet passable) {
    List<Term> below = new ArrayList<>();
    List<Term> above = new ArrayList<>();
    for (Term condition : conditions) {
      Term inlined =
          !passable.isEmpty() && Terms.readsOnly(condition, passable)
              ? Plans.inline(condition, definitions)
              : null;
      if (inlined != null
          && !Fallibility.canFail(inlined)
          && size(inlined) <= Math.max(LARGEST_INLINED, size(condition))) {
        below.addAll(Conditions.split(inlined));
      } else {
        above.add(condition);
      }
    }
    return Plans.filter(Plans.withInputs(node, List.of(push(node.input(), below))), above);
  }

  /** Puts a limit below projections, where it can meet a sort. */
  static Plan limit(Plan.Limit limit, Plan input) {
    return input instanceof Plan.Project project
        ? Plans.withInputs(project, List.of(limit(limit, project.input())))
        : new Plan.Limit(input, limit.offset(), limit.count());
  }

  /** Whether equal keys are the same value; a condition could tell -0.0 from 0.0. */
  private static boolean isExact(Term key) {
    return !key.type().kind().isFloating() && !key.type().kind().isNested();
  }

  private static int size(Term term) {
    return 1 + term.arguments().stream().mapToInt(PushDown::size).sum();
  }
}
