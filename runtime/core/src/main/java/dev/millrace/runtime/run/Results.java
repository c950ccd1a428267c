package dev.millrace.runtime.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.CheckSpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.plan.Binding;
import dev.millrace.runtime.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The unstored results of a run: those on their way to other transforms, and final ones that are
 * shown.
 */
final class Results {
  private static final int ROWS_SHOWN = 20;

  /** Bounds how many transforms one plan spans, and so how deep it gets. */
  private static final int LONGEST_CHAIN = 40;

  private final Topology topology;
  private final boolean preview;
  private final Map<Binding.FromResult, Optional<Object>> values = new ConcurrentHashMap<>();
  private final Map<Step, String> hiddenInputs = new ConcurrentHashMap<>();
  private final Map<Step, Integer> chains = new ConcurrentHashMap<>();
  private final Map<Step, List<Plan>> deferred = new ConcurrentHashMap<>();
  private final Map<Step, List<RunResult.Rows>> finals = new ConcurrentHashMap<>();

  Results(Topology topology, boolean preview) {
    this.topology = topology;
    this.preview = preview;
  }

  /** Notes what a step's frames were seen to read beside its inputs. */
  void noteHiddenInput(Step step, Optional<String> reason) {
    reason.ifPresent(found -> hiddenInputs.put(step, found));
  }

  /** What the step, or one whose results it reads, has read beside its inputs. */
  Optional<String> hiddenInput(Step step) {
    return Stream.concat(Stream.of(step), topology.makers(step).stream())
        .map(hiddenInputs::get)
        .filter(Objects::nonNull)
        .findFirst();
  }

  /** A plan, or another kind of value. */
  @Nullable Object get(Binding.FromResult result) {
    return requireNonNull(values.get(result)).orElse(null);
  }

  /**
   * Takes a step's results. A frame with one reader becomes part of that reader's plan, so that the
   * engine sees both at once; any other is evaluated here.
   *
   * @param settled outputs that are evaluated already
   * @param mayDefer false when something has to know now whether the step succeeded
   */
  void put(
      Step step,
      Map<String, @Nullable Object> outputs,
      Set<String> settled,
      boolean mayDefer,
      StepEngine engine,
      Context context) {
    int chain =
        1
            + Topology.resultsReadBy(step).stream()
                .mapToInt(read -> chains.getOrDefault(read.step(), 0))
                .max()
                .orElse(0);
    List<Plan> unevaluated = new ArrayList<>();
    List<RunResult.Rows> shown = new ArrayList<>();
    for (OutputSpec output : step.definition().outputs()) {
      if (!outputs.containsKey(output.name())) {
        continue;
      }
      Object value = outputs.get(output.name());
      int readings = topology.readings(step, output.name());
      String name =
          step.definition().outputs().size() == 1 ? step.name() : step.name() + "." + output.name();
      if (output.delivery() == OutputSpec.Delivery.VALUE) {
        if (readings == 0) {
          context.log(name + " = " + value);
        }
      } else {
        Plan plan = ((Frame) requireNonNull(value)).plan();
        if (readings == 0) {
          shown.add(show(name, plan, engine));
        } else if (!settled.contains(output.name())
            && readings == 1
            && mayDefer
            && chain < LONGEST_CHAIN
            && !isReadRepeatedly(step, output)) {
          unevaluated.add(plan);
        } else if (!settled.contains(output.name())) {
          plan = engine.retain(plan);
        }
        value = plan;
      }
      values.put(new Binding.FromResult(step, output.name()), Optional.ofNullable(value));
    }
    finals.put(step, shown);
    deferred.put(step, unevaluated);
    chains.put(step, unevaluated.isEmpty() ? 0 : chain);
  }

  /**
   * Whether the one reader evaluates it for each of several outputs, batches or checks, which must
   * all see the same rows.
   */
  private boolean isReadRepeatedly(Step step, OutputSpec output) {
    Binding.FromResult result = new Binding.FromResult(step, output.name());
    return topology.readers(step).stream()
        .filter(reader -> reader.inputs().containsValue(result))
        .map(Step::definition)
        .anyMatch(
            reader ->
                reader.outputs().size() > 1
                    || reader.outputs().stream()
                        .anyMatch(each -> each.delivery() == OutputSpec.Delivery.EMITTER)
                    || reader.checks().stream()
                        .anyMatch(checks -> checks.side() == CheckSpec.Side.INPUT));
  }

  private RunResult.Rows show(String name, Plan plan, StepEngine engine) {
    if (preview) {
      return new RunResult.Rows(name, false, true, engine.collect(name, plan));
    }
    List<List<@Nullable Object>> first =
        engine.rows(new Plan.Limit(plan, 0, ROWS_SHOWN + 1)).toRows();
    boolean complete = first.size() <= ROWS_SHOWN;
    if (!complete) {
      engine.exhaust(plan);
    }
    return new RunResult.Rows(
        name,
        false,
        complete,
        MemorySource.ofRows(name, plan.schema(), complete ? first : first.subList(0, ROWS_SHOWN)));
  }

  /** The step's plans that only their readers evaluate. */
  List<Plan> deferred(Step step) {
    return deferred.getOrDefault(step, List.of());
  }

  List<RunResult.Rows> finals(Step step) {
    return finals.getOrDefault(step, List.of());
  }
}
