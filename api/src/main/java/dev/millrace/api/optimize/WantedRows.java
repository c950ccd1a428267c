package dev.millrace.api.optimize;

import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Keeps a shared part from making rows that every one of its readers filters out. */
final class WantedRows {
  /** More readers would make a condition that costs more than it saves. */
  private static final int MOST_READERS = 16;

  private WantedRows() {}

  /** The plan with a filter on each such part, if it has any. Its filters have been pushed down. */
  static Optional<Plan> filterShared(Plan plan) {
    Set<Plan> shared = Sharing.sharedNodes(plan);
    if (shared.isEmpty()) {
      return Optional.empty();
    }
    List<Plan> nodes = plan.nodes();
    IdentityHashMap<Plan, List<Term>> wanted = new IdentityHashMap<>();
    for (Plan reader : nodes) {
      reader.inputs().stream()
          .filter(shared::contains)
          .forEach(
              part ->
                  wanted
                      .computeIfAbsent(part, unused -> new ArrayList<>())
                      .add(safeCondition(reader)));
    }
    wanted
        .values()
        .removeIf(
            conditions -> conditions.size() > MOST_READERS || conditions.contains(Terms.TRUE));
    if (wanted.isEmpty()) {
      return Optional.empty();
    }
    Iterator<Plan> originals = nodes.iterator();
    return Optional.of(
        plan.rewrite(
            node -> {
              List<Term> conditions = wanted.get(originals.next());
              return conditions == null ? node : new Plan.Filter(node, Terms.or(conditions));
            }));
  }

  private static Term safeCondition(Plan reader) {
    return reader instanceof Plan.Filter filter
        ? Terms.and(
            Terms.conjuncts(filter.condition()).stream()
                .filter(part -> !Fallibility.canFail(part))
                .toList())
        : Terms.TRUE;
  }
}
