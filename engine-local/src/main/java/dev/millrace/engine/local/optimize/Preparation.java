package dev.millrace.engine.local.optimize;

import dev.millrace.api.optimize.Estimate;
import dev.millrace.api.optimize.Estimator;
import dev.millrace.api.optimize.Optimizer;
import dev.millrace.api.optimize.Sharing;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Source;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;

/**
 * Turns a plan into an optimized tree that reads only the columns that it needs. Used by one
 * thread.
 */
public final class Preparation {
  private final Function<Plan.Held, Source> tables;
  private final Function<Plan, Source> evaluator;
  private final Estimator estimator = new Estimator(this::estimateLeaf);

  /** {@code evaluator} is later given the prepared parts that are read more than once. */
  public Preparation(Function<Plan.Held, Source> tables, Function<Plan, Source> evaluator) {
    this.tables = tables;
    this.evaluator = evaluator;
  }

  public Plan prepare(Plan plan) {
    Plan scans =
        plan.rewrite(
            node -> node instanceof Plan.Held held ? new Plan.Scan(tables.apply(held)) : node);
    Deque<SharedResult> shared = new ArrayDeque<>();
    Plan tree =
        Sharing.replaceShared(
            Optimizer.optimize(scans, estimator),
            part -> {
              shared.push(new SharedResult(part, evaluator));
              return new Plan.Scan(shared.element());
            });
    Plan pruned = Pruning.keep(tree, Terms.span(0, plan.schema().size()));
    // Readers come before what they read, so each part knows all the columns wanted of it.
    shared.forEach(SharedResult::prune);
    return pruned;
  }

  public Estimate estimate(Plan plan) {
    return estimator.of(plan);
  }

  private Estimate estimateLeaf(Plan.Leaf leaf) {
    Source read = ((Plan.Scan) leaf).source();
    Source source = read instanceof SelectedColumns columns ? columns.source() : read;
    return source instanceof SharedResult shared
        ? estimator.of(shared.pruned())
        : Estimate.of(source);
  }
}
