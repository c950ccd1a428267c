package dev.millrace.runtime.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.OutputSpec;
import dev.millrace.runtime.decide.Effect;
import dev.millrace.runtime.plan.Binding;
import dev.millrace.runtime.plan.Step;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Who reads whose unstored results in a plan. */
final class Topology {
  private final List<Step> steps;
  private final Map<Step, Integer> order = new HashMap<>();
  private final Map<Binding.FromResult, Integer> readings = new HashMap<>();
  private final Map<Step, Set<Step>> readers = new HashMap<>();
  private final Set<Step> awaited = new HashSet<>();

  Topology(List<Step> steps) {
    this.steps = steps;
    for (Step step : steps) {
      order.put(step, order.size());
      awaited.addAll(step.depends());
      for (Binding.FromResult result : resultsReadBy(step)) {
        readings.merge(result, 1, Integer::sum);
        readers.computeIfAbsent(result.step(), unused -> new LinkedHashSet<>()).add(step);
      }
    }
  }

  List<Step> steps() {
    return steps;
  }

  /** Whether the step stores nothing and has readers, and so runs only when one of them does. */
  boolean isOnDemand(Step step) {
    return step.definition().datasets().isEmpty() && readers.containsKey(step);
  }

  /** Whether another step names it in {@code depends}. */
  boolean isAwaited(Step step) {
    return awaited.contains(step);
  }

  /** How many inputs read this output. */
  int readings(Step step, String output) {
    return readings.getOrDefault(new Binding.FromResult(step, output), 0);
  }

  Set<Step> readers(Step step) {
    return readers.getOrDefault(step, Set.of());
  }

  /**
   * The steps that must have been called before this one can be: those whose results it reads, and
   * on-demand ones that it depends on.
   */
  List<Step> prerequisites(Step step) {
    return Stream.concat(
            resultsReadBy(step).stream().map(Binding.FromResult::step),
            step.depends().stream().filter(this::isOnDemand))
        .distinct()
        .toList();
  }

  /**
   * Whether state that the step changes would move on before its readers have stored what it gives
   * them. A value can wait for them only where no dataset's commit takes the state along.
   */
  boolean passesOnUnsafely(Step step) {
    boolean passesFrames =
        step.definition().outputs().stream()
            .anyMatch(
                output ->
                    output.store() == null
                        && output.delivery() == OutputSpec.Delivery.FRAME
                        && (readings(step, output.name()) > 0 || step.hasReadersLeftOut()));
    return passesFrames || (!step.definition().datasets().isEmpty() && feedsAccumulated(step));
  }

  /** The steps whose results flow into this one. */
  List<Step> makers(Step step) {
    return reach(step, each -> resultsReadBy(each).stream().map(Binding.FromResult::step).toList());
  }

  /**
   * Whether a reader of the step's results may keep the rows of earlier runs, as may any that the
   * selection left out.
   */
  boolean feedsAccumulated(Step step) {
    return step.hasReadersLeftOut()
        || reach(step, this::readers).stream()
            .anyMatch(
                reader -> reader.hasReadersLeftOut() || Effect.mayAccumulate(reader.definition()));
  }

  /** What is reached from {@code start} by {@code next}, itself left out, in the plan's order. */
  List<Step> reach(Step start, Function<Step, Collection<Step>> next) {
    Set<Step> reached =
        new TreeSet<>(Comparator.comparing(step -> requireNonNull(order.get(step))));
    Deque<Step> open = new ArrayDeque<>(next.apply(start));
    while (!open.isEmpty()) {
      Step step = open.pop();
      if (reached.add(step)) {
        open.addAll(next.apply(step));
      }
    }
    return List.copyOf(reached);
  }

  static List<Binding.FromResult> resultsReadBy(Step step) {
    return step.inputs().values().stream()
        .filter(Binding.FromResult.class::isInstance)
        .map(Binding.FromResult.class::cast)
        .toList();
  }
}
