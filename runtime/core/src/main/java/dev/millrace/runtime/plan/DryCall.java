package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Arguments;
import dev.millrace.api.CompileException;
import dev.millrace.api.Emitter;
import dev.millrace.api.InputSpec;
import dev.millrace.api.MillraceException;
import dev.millrace.api.OutputHandle;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.ParamSpec;
import dev.millrace.api.TransformContext;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.code.SourceLines;
import dev.millrace.runtime.secret.Secrets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Calls a transform on frames with no rows, to learn its outputs' plans. */
final class DryCall implements Arguments {
  /**
   * What a call was given and what it gave, by name.
   *
   * @param outputs none when only running can tell
   */
  record Result(Map<String, Plan> inputs, Map<String, Plan> outputs, List<Problem> problems) {
    Map<String, Schema> schemas() {
      return inputs.entrySet().stream()
          .collect(Collectors.toMap(Map.Entry::getKey, input -> input.getValue().schema()));
    }
  }

  private final Step step;
  private final Map<String, Plan> inputs = new LinkedHashMap<>();

  /** Kept apart from the exception, which the user's code may catch. */
  private volatile boolean neededTheRun;

  private DryCall(Step step, Map<String, Schema> schemas) {
    this.step = step;
    schemas.forEach(
        (name, schema) ->
            inputs.put(name, new Plan.Scan(new MemorySource(name, schema, List.of()))));
  }

  /** Whether the transform takes only frames and parameters, and returns only frames. */
  static boolean isPossible(Step step) {
    TransformDefinition transform = step.definition();
    return transform.isPortable()
        && transform.params().stream().allMatch(param -> step.params().containsKey(param.name()))
        && step.params().values().stream().noneMatch(Secrets::isReferredToBy)
        && !transform.takesContext()
        && transform.problems().isEmpty()
        && (!transform.inputs().isEmpty() || transform.text().isPresent())
        && !transform.outputs().isEmpty()
        && transform.inputs().stream()
            .allMatch(input -> input.delivery() == InputSpec.Delivery.FRAME)
        && transform.outputs().stream()
            .allMatch(output -> output.delivery() == OutputSpec.Delivery.FRAME);
  }

  static Result make(Step step, Map<String, Schema> inputs) {
    DryCall call = new DryCall(step, inputs);
    List<Problem> problems = new ArrayList<>();
    Map<String, Plan> outputs = call.learn(problems);
    return new Result(call.inputs, outputs, problems);
  }

  private Map<String, Plan> learn(List<Problem> problems) {
    try {
      Object result = step.definition().compute().apply(this);
      return neededTheRun ? Map.of() : plans(step.definition().outputs(), result);
    } catch (CompileException e) {
      // A query in a Java transform has no file of its own, so it is placed by its transform.
      boolean inFile = step.definition().text().isPresent();
      for (CompileException.Mistake mistake :
          neededTheRun ? List.<CompileException.Mistake>of() : e.mistakes()) {
        problems.add(
            inFile
                ? new Problem(mistake.place(), step.name(), mistake.message())
                : Problem.of(step.definition(), mistake.toString()));
      }
    } catch (SchemaException e) {
      if (!neededTheRun) {
        problems.add(
            new Problem(
                SourceLines.of(e).or(step::origin).orElse(null),
                step.name(),
                String.valueOf(e.getMessage())));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
      // The run will meet this again, as a failure of the transform, with its hooks.
      return Map.of();
    }
    return Map.of();
  }

  private static Map<String, Plan> plans(List<OutputSpec> outputs, @Nullable Object result) {
    Map<String, Plan> plans = new LinkedHashMap<>();
    for (OutputSpec output : outputs) {
      if ((result instanceof Map<?, ?> several ? several.get(output.name()) : result)
          instanceof Frame frame) {
        plans.put(output.name(), frame.plan());
      }
    }
    return Collections.unmodifiableMap(plans);
  }

  @Override
  public <T> T input(String name, Class<T> type) {
    return type.cast(Frame.of(name, requireNonNull(inputs.get(name)), plan -> stop()));
  }

  @Override
  public <T> T param(String name, Class<T> type) {
    return ParamSpec.cast(requireNonNull(step.params().get(name)), type);
  }

  @Override
  public <F> Emitter<F> emitter(String name) {
    throw needsTheRun();
  }

  @Override
  public <F> OutputHandle<F> output(String name) {
    throw needsTheRun();
  }

  @Override
  public TransformContext context() {
    throw needsTheRun();
  }

  private BatchReader stop() {
    throw needsTheRun();
  }

  private MillraceException needsTheRun() {
    neededTheRun = true;
    return new MillraceException(
        "This is not available while " + step.name() + " is being planned");
  }
}
