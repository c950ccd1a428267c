package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.InputSpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.runtime.code.Digest;
import dev.millrace.runtime.code.PlanHash;
import dev.millrace.runtime.code.PlanHasher;
import dev.millrace.runtime.code.TransformKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Hashes the plans of dry calls, through unstored upstreams. Not for several threads at once. */
final class PlanKeys {
  private record Output(Schema schema, PlanHash hash) {}

  private final StepKeys steps;
  private final TransformKeys keys;
  private final PlanRequest.Catalog catalog;
  private final Map<Node, Map<String, Output>> plans = new HashMap<>();

  PlanKeys(StepKeys steps, TransformKeys keys, PlanRequest.Catalog catalog) {
    this.steps = steps;
    this.keys = keys;
    this.catalog = catalog;
  }

  Optional<String> of(Node step) {
    // What could not be learned before may have been learned by planning since.
    plans.values().removeIf(Map::isEmpty);
    Map<String, Output> outputs = Makers.inOrder(step, plans, this::hashPlans);
    if (outputs.isEmpty()) {
      return Optional.empty();
    }
    List<String> stored = new ArrayList<>();
    for (OutputSpec spec : step.definition().outputs()) {
      // A quarantine stores rows of an output that is not stored itself.
      if (spec.store() != null || !step.definition().quarantines().isEmpty()) {
        Output output = requireNonNull(outputs.get(spec.name()));
        stored.add(output.hash().named(output.schema()));
      }
    }
    return Optional.of(Digest.of(stored));
  }

  /** By name, all of the step's outputs, or none when one of them cannot be known. */
  private Map<String, Output> hashPlans(Node node) {
    // Code that looks at the clock, a file or the like may give another plan in the next run.
    if (!DryCall.isPossible(node)
        || !steps.code(node).doubts().isEmpty()
        || Makers.of(node).stream().anyMatch(maker -> requireNonNull(plans.get(maker)).isEmpty())) {
      return Map.of();
    }
    DryCall.Result call =
        node.lastDryCall().or(() -> presentSchemas(node).map(node::dryCall)).orElse(null);
    if (call == null) {
      return Map.of();
    }
    PlanHasher hasher = new PlanHasher(keys, node.definition());
    List<InputSpec> inputs = node.definition().inputs();
    for (int place = 0; place < inputs.size(); place++) {
      Plan scan = requireNonNull(call.inputs().get(inputs.get(place).name()));
      Binding binding = node.bindings.get(inputs.get(place).name());
      PlanHash hash = PlanHash.ofInput(StepKeys.options(binding), scan.schema());
      if (binding instanceof Binding.FromResult from) {
        if (!result(from).schema().equals(scan.schema())) {
          return Map.of();
        }
        hash = result(from).hash().through(steps.removals((Node) from.step()).hash());
      }
      hasher.addInput(scan, hash.through("input " + place));
    }
    Map<String, Output> outputs = new HashMap<>();
    call.outputs()
        .forEach(
            (name, plan) ->
                hasher
                    .hash(plan)
                    .ifPresent(hash -> outputs.put(name, new Output(plan.schema(), hash))));
    return outputs.size() == node.definition().outputs().size() ? outputs : Map.of();
  }

  private Optional<Map<String, Schema>> presentSchemas(Node node) {
    Map<String, Schema> schemas = new HashMap<>();
    node.bindings.forEach(
        (input, binding) ->
            (binding instanceof Binding.FromResult from
                    ? Optional.of(result(from).schema())
                    : catalog.schema(node, binding))
                .ifPresent(schema -> schemas.put(input, schema)));
    return Optional.of(schemas).filter(all -> all.size() == node.definition().inputs().size());
  }

  private Output result(Binding.FromResult from) {
    return requireNonNull(requireNonNull(plans.get(from.step())).get(from.output()));
  }
}
