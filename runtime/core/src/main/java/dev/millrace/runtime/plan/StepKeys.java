package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.InputSpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.runtime.code.Digest;
import dev.millrace.runtime.code.Key;
import dev.millrace.runtime.code.PlanHash;
import dev.millrace.runtime.code.PlanHasher;
import dev.millrace.runtime.code.TransformKeys;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works out the keys of one graph's steps, each once and only when asked. */
final class StepKeys {
  /** Options that say whether and when files are read, and not which rows they hold. */
  private static final Set<String> OPTIONS_WITHOUT_ROWS = Set.of("allowEmpty", "maxFiles");

  private record Output(Schema schema, PlanHash hash) {}

  private final PlanRequest.Catalog catalog;
  private final TransformKeys keys;
  private final Map<Node, Key> buildKeys = new HashMap<>();
  private final Map<Node, Key> codeKeys = new HashMap<>();
  private final Map<Node, Key> checksKeys = new HashMap<>();
  private final Map<Node, Key> removalKeys = new HashMap<>();
  private final Map<Node, Map<String, Output>> plans = new HashMap<>();

  StepKeys(PlanRequest request) {
    catalog = request.catalog();
    keys = new TransformKeys(request.pipelines());
  }

  synchronized Key build(Node step) {
    return upstreamFirst(
        step,
        buildKeys,
        node -> keys.build(node.definition(), node.params(), input -> namedOrigin(node, input)));
  }

  synchronized Key code(Node step) {
    return upstreamFirst(
        step,
        codeKeys,
        node -> keys.code(node.definition(), node.params(), input -> codeOrigin(node, input)));
  }

  synchronized Key checks(Node step) {
    return checksKeys.computeIfAbsent(step, node -> keys.checks(node.definition(), check -> true));
  }

  /** The key of the checks that take rows out. */
  private Key removals(Node step) {
    return removalKeys.computeIfAbsent(
        step, node -> keys.checks(node.definition(), check -> check.action().removesRows()));
  }

  /** A check that reads the clock and takes no rows out is judged without running the transform. */
  synchronized Optional<String> alwaysRuns(Node step) {
    if (step.definition().always()) {
      return Optional.of("it is marked always");
    }
    Key key = build(step);
    boolean onlyInChecks =
        key.usesClock()
            && checks(step).usesClock()
            && !removals(step).usesClock()
            && !code(step).usesClock();
    return (onlyInChecks ? key.withoutClock() : key).alwaysRuns();
  }

  synchronized boolean usesClock(Node step) {
    Map<Node, Boolean> known = new HashMap<>();
    return upstreamFirst(
        step,
        known,
        node ->
            usesClockItself(node)
                || makers(node).stream().anyMatch(maker -> known.getOrDefault(maker, false)));
  }

  private boolean usesClockItself(Node node) {
    return code(node).usesClock()
        || code(node).usesRandomNumbers()
        || removals(node).usesClock()
        || node.lastDryCall().stream()
            .flatMap(call -> call.outputs().values().stream())
            .anyMatch(Plan::usesClock);
  }

  synchronized Optional<String> plan(Node step) {
    // What could not be learned before may have been learned by planning since.
    plans.values().removeIf(Map::isEmpty);
    Map<String, Output> outputs = upstreamFirst(step, plans, this::hashPlans);
    if (outputs.isEmpty()) {
      return Optional.empty();
    }
    List<String> stored = new ArrayList<>();
    for (OutputSpec spec : step.definition().outputs()) {
      if (spec.store() != null) {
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
        || !code(node).doubts().isEmpty()
        || makers(node).stream().anyMatch(maker -> requireNonNull(plans.get(maker)).isEmpty())) {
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
      PlanHash hash = PlanHash.ofInput(options(binding), scan.schema());
      if (binding instanceof Binding.FromResult from) {
        if (!result(from).schema().equals(scan.schema())) {
          return Map.of();
        }
        hash = result(from).hash().through(removals((Node) from.step()).hash());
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

  /** A source's path is left out: the build record knows its files, wherever the project lies. */
  private String namedOrigin(Node node, InputSpec input) {
    Binding binding = node.bindings.get(input.name());
    if (binding instanceof Binding.FromSource from) {
      return "source " + from.spec().options();
    }
    if (binding instanceof Binding.FromResult from) {
      return "result " + from.output() + " " + requireNonNull(buildKeys.get(from.step())).hash();
    }
    return binding instanceof Binding.FromDataset from ? "dataset " + from.dataset() : "";
  }

  /** The rows that an upstream's checks take out never get here, so those checks count as code. */
  private String codeOrigin(Node node, InputSpec input) {
    Binding binding = node.bindings.get(input.name());
    if (!(binding instanceof Binding.FromResult from)) {
      return options(binding);
    }
    Node maker = (Node) from.step();
    int place =
        maker.definition().outputs().stream().map(OutputSpec::name).toList().indexOf(from.output());
    return place + " " + requireNonNull(codeKeys.get(maker)).hash() + " " + removals(maker).hash();
  }

  private static String options(@Nullable Binding binding) {
    Map<String, Object> options = new TreeMap<>();
    if (binding instanceof Binding.FromSource from) {
      options.putAll(from.spec().options());
      options.keySet().removeAll(OPTIONS_WITHOUT_ROWS);
    }
    return options.toString();
  }

  /** The steps whose unstored results the node reads. */
  private static List<Node> makers(Node node) {
    return node.bindings.values().stream()
        .filter(Binding.FromResult.class::isInstance)
        .map(binding -> (Node) ((Binding.FromResult) binding).step())
        .toList();
  }

  /** Computes what is not yet known, each step after its makers. Safe at any depth. */
  private static <T> T upstreamFirst(Node step, Map<Node, T> known, Function<Node, T> compute) {
    Deque<Node> open = new ArrayDeque<>(List.of(step));
    while (!open.isEmpty()) {
      Node next = open.element();
      int waiting = open.size();
      makers(next).stream().filter(maker -> !known.containsKey(maker)).forEach(open::push);
      if (open.size() == waiting && !known.containsKey(open.pop())) {
        known.put(next, compute.apply(next));
      }
    }
    return requireNonNull(known.get(step));
  }
}
