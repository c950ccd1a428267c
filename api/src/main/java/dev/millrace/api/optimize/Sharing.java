package dev.millrace.api.optimize;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Finds the parts of a plan that are worth evaluating once for all their readers. */
public final class Sharing {
  private Sharing() {}

  /** The plan with each shared part replaced, those that others read first. */
  public static Plan replaceShared(Plan plan, UnaryOperator<Plan> replacement) {
    // Both walks meet the nodes in the same order.
    Iterator<Plan> originals = plan.nodes().iterator();
    Set<Plan> shared = sharedNodes(plan);
    return plan.rewrite(node -> shared.contains(originals.next()) ? replacement.apply(node) : node);
  }

  /** The nodes, by identity, that have several readers and are not cheap to repeat. */
  public static Set<Plan> sharedNodes(Plan plan) {
    List<Plan> nodes = plan.nodes();
    IdentityHashMap<Plan, Integer> readers = new IdentityHashMap<>();
    nodes.forEach(node -> node.inputs().forEach(input -> readers.merge(input, 1, Integer::sum)));
    Set<Plan> shared = Collections.newSetFromMap(new IdentityHashMap<>());
    Set<Plan> cheap = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Plan node : nodes) {
      if (isCheapStep(node) && cheap.containsAll(node.inputs())) {
        cheap.add(node);
      } else if (readers.getOrDefault(node, 0) > 1) {
        shared.add(node);
        cheap.add(node);
      }
    }
    return shared;
  }

  /** Reading again lets each reader skip what it does not need, and holds nothing in memory. */
  private static boolean isCheapStep(Plan node) {
    return (node instanceof Plan.Leaf
            || node instanceof Plan.Project
            || node instanceof Plan.Filter)
        && node.terms().stream().noneMatch(term -> term.contains(Term.Lambda.class::isInstance));
  }
}
