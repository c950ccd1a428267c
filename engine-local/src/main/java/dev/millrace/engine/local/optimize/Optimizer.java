package dev.millrace.engine.local.optimize;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.Source;
import dev.millrace.engine.local.term.Terms;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/**
 * Rewrites a plan into a tree that does less work for the same rows. Join order is not decided here
 * but while joining, when sizes are known.
 */
public final class Optimizer {
  private final Function<Plan.Held, Source> tables;
  private final Function<Plan, List<Batch>> evaluator;
  private final IdentityHashMap<Plan, Integer> readers = new IdentityHashMap<>();
  private final IdentityHashMap<Plan, Plan> rewritten = new IdentityHashMap<>();
  private final Deque<SharedResult> shared = new ArrayDeque<>();

  /** {@code evaluator} is later given the optimized parts that are read more than once. */
  public Optimizer(Function<Plan.Held, Source> tables, Function<Plan, List<Batch>> evaluator) {
    this.tables = tables;
    this.evaluator = evaluator;
  }

  public Plan optimize(Plan plan) {
    countReaders(plan);
    Plan optimized = optimize(cutShared(plan), Terms.span(0, plan.schema().size()));
    // Readers come before what they read, so each part knows all the columns wanted of it.
    shared.forEach(result -> result.optimize(Optimizer::optimize));
    return optimized;
  }

  private static Plan optimize(Plan tree, BitSet columns) {
    return Pruning.keep(PushDown.apply(tree), columns);
  }

  private void countReaders(Plan plan) {
    if (readers.merge(plan, 1, Integer::sum) == 1) {
      plan.inputs().forEach(this::countReaders);
    }
  }

  private Plan cutShared(Plan plan) {
    Plan result = rewritten.get(plan);
    if (result == null) {
      List<Plan> inputs = new ArrayList<>();
      for (Plan input : plan.inputs()) {
        inputs.add(cutShared(input));
      }
      result =
          plan instanceof Plan.Held held
              ? new Plan.Scan(tables.apply(held))
              : Plans.withInputs(plan, inputs);
      if (readers.getOrDefault(plan, 0) > 1 && !isCheapToRepeat(result)) {
        shared.push(new SharedResult(result, evaluator));
        result = new Plan.Scan(shared.element());
      }
      rewritten.put(plan, result);
    }
    return result;
  }

  /** Reading again lets each reader skip what it does not need, and holds nothing in memory. */
  private static boolean isCheapToRepeat(Plan plan) {
    if (plan instanceof Plan.Project project) {
      return project.terms().stream().noneMatch(Optimizer::callsLambda)
          && isCheapToRepeat(project.input());
    }
    if (plan instanceof Plan.Filter filter) {
      return !callsLambda(filter.condition()) && isCheapToRepeat(filter.input());
    }
    return plan instanceof Plan.Scan;
  }

  private static boolean callsLambda(Term term) {
    return term instanceof Term.Lambda
        || term.arguments().stream().anyMatch(Optimizer::callsLambda);
  }
}
