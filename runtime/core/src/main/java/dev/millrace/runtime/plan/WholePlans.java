package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.plan.Plan;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Puts the plans of dry calls together, each unstored result in its reader's place for it. */
final class WholePlans {
  private final Function<Binding, Plan> inputs;
  private final Map<Node, Map<String, Plan>> known = new HashMap<>();

  private WholePlans(Function<Binding, Plan> inputs) {
    this.inputs = inputs;
  }

  static Optional<Map<String, Plan>> of(Node step, Function<Binding, Plan> inputs) {
    WholePlans whole = new WholePlans(inputs);
    return Optional.of(Makers.inOrder(step, whole.known, whole::outputs))
        .filter(plans -> !plans.isEmpty());
  }

  private Map<String, Plan> outputs(Node node) {
    DryCall.Result call = node.lastDryCall().orElse(null);
    if (call == null
        || node.definition().checks().stream()
            .flatMap(spec -> spec.checks().stream())
            .anyMatch(check -> check.action().removesRows())) {
      return Map.of();
    }
    IdentityHashMap<Plan, Plan> given = new IdentityHashMap<>();
    for (Map.Entry<String, Plan> input : call.inputs().entrySet()) {
      Binding binding = requireNonNull(node.bindings.get(input.getKey()));
      Plan rows =
          binding instanceof Binding.FromResult from
              ? requireNonNull(known.get(from.step())).get(from.output())
              : inputs.apply(binding);
      if (rows == null || !rows.schema().equals(input.getValue().schema())) {
        return Map.of();
      }
      given.put(input.getValue(), rows);
    }
    Map<String, Plan> outputs = new HashMap<>(call.outputs());
    outputs.replaceAll((name, plan) -> plan.rewrite(part -> given.getOrDefault(part, part)));
    return outputs;
  }
}
