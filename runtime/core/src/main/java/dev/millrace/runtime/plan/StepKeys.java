package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.InputSpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.plan.Plan;
import dev.millrace.runtime.code.Digest;
import dev.millrace.runtime.code.Key;
import dev.millrace.runtime.code.TransformKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out the keys of one graph's steps, each once and only when asked. */
final class StepKeys {

  private final TransformKeys keys;
  private final Map<Node, Key> buildKeys = new HashMap<>();
  private final Map<Node, Key> codeKeys = new HashMap<>();
  private final Map<Node, Key> checksKeys = new HashMap<>();
  private final Map<Node, Key> removalKeys = new HashMap<>();
  private final PlanKeys planKeys;

  StepKeys(PlanRequest request) {
    keys = new TransformKeys(request.pipelines());
    planKeys = new PlanKeys(this, keys, request.catalog());
  }

  synchronized Key build(Node step) {
    return Makers.inOrder(
        step,
        buildKeys,
        node -> keys.build(node.definition(), node.params(), input -> namedOrigin(node, input)));
  }

  synchronized Key code(Node step) {
    return Makers.inOrder(
        step,
        codeKeys,
        node -> keys.code(node.definition(), node.params(), input -> codeOrigin(node, input)));
  }

  synchronized Key checks(Node step) {
    return Makers.inOrder(
        step,
        checksKeys,
        node -> {
          List<Key> all = new ArrayList<>(List.of(keys.checks(node.definition(), check -> true)));
          Makers.of(node).forEach(maker -> all.add(requireNonNull(checksKeys.get(maker))));
          return new Key(
              Digest.of(all.stream().map(Key::hash).toList()),
              List.of(),
              all.stream().anyMatch(Key::usesClock));
        });
  }

  synchronized Optional<String> condition(Node step, Expr condition) {
    return Optional.of(keys.condition(step.definition(), condition))
        .filter(key -> !key.usesClock())
        .map(Key::hash);
  }

  /** The key of the checks that take rows out. */
  synchronized Key removals(Node step) {
    return removalKeys.computeIfAbsent(
        step, node -> keys.checks(node.definition(), check -> check.action().removesRows()));
  }

  synchronized boolean usesState(Node step) {
    return build(step).usesState();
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
    return Makers.inOrder(
        step,
        known,
        node ->
            usesClockItself(node)
                || Makers.of(node).stream().anyMatch(maker -> known.getOrDefault(maker, false)));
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
    return planKeys.of(step);
  }

  /** A source's path is left out: the build record knows its files, wherever the project lies. */
  private String namedOrigin(Node node, InputSpec input) {
    Binding binding = node.bindings.get(input.name());
    if (binding instanceof Binding.FromSource from) {
      return "source " + from.spec().rowOptions();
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

  static String options(@Nullable Binding binding) {
    return binding instanceof Binding.FromSource from ? from.spec().rowOptions().toString() : "{}";
  }
}
