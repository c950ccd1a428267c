package dev.millrace.runtime.run;

import dev.millrace.api.InputSpec;
import dev.millrace.api.MillraceException;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Evaluator;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.engine.EngineCatalog;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.write.FrameEngine;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One step's engine, and the passage of rows between plans and the frame type of the step's
 * signature.
 */
final class StepEngine implements FrameEngine {
  private final Step step;
  private final Engines engines;
  private final Evaluator evaluator;

  StepEngine(Step step, RunContext run) {
    this.step = step;
    this.engines = run.engines();
    Evaluator rows = this::rows;
    this.evaluator = rows.at(run.now());
  }

  Evaluator evaluator() {
    return evaluator;
  }

  /** Whether a transform takes or gives frames, and so needs its engine whatever its code does. */
  static boolean handlesFrames(TransformDefinition transform) {
    return transform.inputs().stream()
            .anyMatch(input -> input.delivery() != InputSpec.Delivery.VALUE)
        || transform.outputs().stream()
            .anyMatch(output -> output.delivery() != OutputSpec.Delivery.VALUE);
  }

  @Override
  public Engine<?> engine() {
    return engines.get(step.engine());
  }

  @Override
  public Frame frame(String label, Plan plan) {
    return Frame.of(label, plan, evaluator);
  }

  @Override
  public Frame retain(Frame frame) {
    return frame("rows", retain(frame.plan()));
  }

  @Override
  public void requireSupport(Plan plan) {
    EngineCatalog.requireSupport(step.engine(), plan);
  }

  Plan retain(Plan plan) {
    requireSupport(plan);
    return plan instanceof Plan.Scan scan && scan.source() instanceof MemorySource
        ? plan
        : engine().retain(plan);
  }

  MemorySource collect(String name, Plan plan) {
    requireSupport(plan);
    return engine().collect(name, plan);
  }

  BatchReader rows(Plan plan) {
    requireSupport(plan);
    return engine().rows(plan);
  }

  /** Evaluates every value of a plan without bringing its rows here. */
  void exhaust(Plan plan) {
    List<AggregateCall> counts =
        IntStream.range(0, plan.schema().size())
            .mapToObj(
                column ->
                    new AggregateCall(
                        AggregateFunction.COUNT,
                        List.of(Term.Column.of(plan.schema(), column)),
                        null,
                        Type.LONG))
            .toList();
    rows(new Plan.Aggregate(
            plan,
            List.of(),
            counts,
            new Schema(
                IntStream.range(0, counts.size())
                    .mapToObj(column -> new Field("count" + column, Type.LONG))
                    .toList())))
        .toList();
  }

  /** The rows as the transform's signature has them. */
  Object toUser(String label, Plan plan) {
    if (step.definition().isPortable()) {
      return frame(label, plan);
    }
    requireSupport(plan);
    return engine().evaluate(plan);
  }

  /** What the transform gave for an output. */
  Frame fromUser(String output, @Nullable Object frame) {
    if (frame == null) {
      throw new MillraceException(
          "Output '"
              + output
              + "' is null. Give a frame, which may be empty, or call context.abort().");
    }
    if (frame instanceof Frame portable) {
      return frame(output, portable.plan());
    }
    if (step.definition().isPortable()) {
      throw new MillraceException(
          "Output '"
              + output
              + "' is a "
              + frame.getClass().getName()
              + ", not a Frame. Declare the transform's frame type, or the output as a value.");
    }
    return frame(output, new Plan.Held(frame, typed(engine()).schema(frame)));
  }

  /** A plan to be looked at and not run, in which an engine's own frame shows its shape. */
  Plan outline(Plan plan) {
    return ownFrame(plan).map(frame -> typed(engine()).outline(frame)).orElse(plan);
  }

  /** Why a result may differ although the transform's inputs have not. */
  Optional<String> hiddenInput(Plan plan) {
    return ownFrame(plan)
        .flatMap(frame -> typed(engine()).hiddenInput(frame))
        .or(() -> Optional.of("it reads the clock").filter(reason -> plan.usesClock()));
  }

  private Optional<Object> ownFrame(Plan plan) {
    return plan instanceof Plan.Held held && !step.definition().isPortable()
        ? Optional.of(held.frame())
        : Optional.empty();
  }

  @SuppressWarnings(
      "unchecked") // Planning has matched the signature's frame type with the engine's.
  private static Engine<Object> typed(Engine<?> engine) {
    return (Engine<Object>) engine;
  }
}
