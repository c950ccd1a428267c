package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.PipelineDefinition;
import dev.millrace.runtime.code.BuildKeys;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The build keys of one graph's steps, each worked out once and only when asked. */
final class StepKeys {
  private final BuildKeys code;
  private final Map<Step, BuildKeys.Key> keys = new HashMap<>();

  StepKeys(List<PipelineDefinition> pipelines) {
    this.code = new BuildKeys(pipelines);
  }

  synchronized BuildKeys.Key of(Step step) {
    Deque<Step> open = new ArrayDeque<>(List.of(step));
    while (!open.isEmpty()) {
      Step next = open.element();
      int waiting = open.size();
      for (Binding binding : next.inputs().values()) {
        if (binding instanceof Binding.FromResult from && !keys.containsKey(from.step())) {
          open.push(from.step());
        }
      }
      if (open.size() == waiting && !keys.containsKey(open.pop())) {
        Map<String, String> inputs = new HashMap<>();
        next.inputs().forEach((name, binding) -> inputs.put(name, describe(binding)));
        keys.put(next, code.of(next.definition(), next.params(), inputs));
      }
    }
    return requireNonNull(keys.get(step));
  }

  /** A source's path is left out: the build record knows its files, wherever the project lies. */
  private String describe(Binding binding) {
    if (binding instanceof Binding.FromSource from) {
      return "source " + from.spec().options();
    }
    if (binding instanceof Binding.FromResult from) {
      return "result " + from.output() + " " + requireNonNull(keys.get(from.step())).hash();
    }
    return binding instanceof Binding.FromDataset from ? "dataset " + from.dataset() : "";
  }
}
