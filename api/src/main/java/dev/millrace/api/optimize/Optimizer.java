package dev.millrace.api.optimize;

import dev.millrace.api.plan.Plan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Places filters and orders inner joins, so that neither depends on how a query was written. It is
 * an engine's last step before evaluation: constants are computed, the clock among them.
 */
public final class Optimizer {
  private final Estimator estimator;

  /** Shared nodes, which take no filter from any one reader. */
  private final IdentityHashMap<Plan, Plan> finished = new IdentityHashMap<>();

  private Optimizer(Estimator estimator) {
    this.estimator = estimator;
  }

  /** A plan with the same columns and rows. Shared parts stay shared. Safe at any depth. */
  public static Plan optimize(Plan plan, Estimator estimator) {
    Plan pushed = pushDown(plan, estimator);
    return WantedGroups.narrow(
        WantedRows.filterShared(pushed)
            .map(filtered -> pushDown(filtered, estimator))
            .orElse(pushed),
        estimator);
  }

  private static Plan pushDown(Plan plan, Estimator estimator) {
    Optimizer optimizer = new Optimizer(estimator);
    Set<Plan> shared = Sharing.sharedNodes(plan);
    plan.nodes().stream()
        .filter(shared::contains)
        .forEach(node -> optimizer.finished.put(node, optimizer.rewrite(node)));
    return optimizer.rewrite(plan);
  }

  private record Pending(Step step, List<Plan> results) {}

  private Plan rewrite(Plan root) {
    Deque<Pending> path = new ArrayDeque<>(List.of(start(new Step.Input(root, List.of()))));
    while (true) {
      Pending top = path.element();
      if (top.results().size() < top.step().inputs().size()) {
        path.push(start(top.step().inputs().get(top.results().size())));
        continue;
      }
      Plan built = path.pop().step().build().apply(top.results());
      if (path.isEmpty()) {
        return built;
      }
      path.element().results().add(built);
    }
  }

  private Pending start(Step.Input input) {
    Plan shared = finished.get(input.plan());
    Step step =
        shared != null
            ? Step.finished(Conditions.filter(shared, input.conditions()))
            : input
                .plan()
                .accept(new PushDown(input.conditions(), finished::containsKey, estimator));
    return new Pending(step, new ArrayList<>());
  }
}
