package dev.millrace.runtime.openlineage;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.lineage.Influence;
import dev.millrace.runtime.lineage.Lineage;
import dev.millrace.runtime.lineage.Vertex;
import dev.millrace.runtime.plan.Binding;
import dev.millrace.runtime.plan.RunPlan;
import dev.millrace.runtime.plan.Step;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lineage between rows that exist outside a run. An unstored result is no dataset to OpenLineage,
 * so what passes through one is put down to that result's own inputs.
 */
final class StoredOrigins {
  private final Map<Vertex, Set<Binding>> inputs = new HashMap<>();
  private final Map<Vertex, Set<Influence>> influences = new HashMap<>();
  private final Map<Vertex, Binding> bindings = new HashMap<>();
  private final Lineage lineage;

  StoredOrigins(RunPlan plan, Lineage lineage) {
    this.lineage = lineage;
    for (Step step : plan.steps()) {
      Set<Binding> read = new LinkedHashSet<>();
      for (Binding binding : step.inputs().values()) {
        bindings.put(lineage.of(binding), binding);
        read.addAll(
            binding instanceof Binding.FromResult result
                ? inputsOf(result.step())
                : Set.of(binding));
      }
      inputs.put(lineage.of(step), read);
    }
    for (Vertex rows : lineage.vertices()) {
      if (rows.hasColumnLineage()) {
        Set<Influence> found = new LinkedHashSet<>();
        lineage.influencesOn(rows).forEach(influence -> addThroughResult(influence, found));
        influences.put(rows, found);
      }
    }
  }

  Set<Binding> inputsOf(Step step) {
    return requireNonNull(inputs.get(lineage.of(step)));
  }

  Set<Influence> influencesOn(Vertex rows) {
    return influences.getOrDefault(rows, Set.of());
  }

  Binding bindingOf(Vertex input) {
    return requireNonNull(bindings.get(input));
  }

  private void addThroughResult(Influence near, Set<Influence> found) {
    if (near.from().kind() != Vertex.Kind.RESULT) {
      found.add(near);
      return;
    }
    for (Influence far : influencesOn(near.from())) {
      if (far.column() == null) {
        found.add(new Influence(far.from(), far.fromColumn(), far.role(), near.target(), null));
      } else if (far.column().equalsIgnoreCase(near.fromColumn())) {
        Influence.Role role = Collections.max(List.of(near.role(), far.role()));
        found.add(new Influence(far.from(), far.fromColumn(), role, near.target(), near.column()));
      }
    }
  }
}
