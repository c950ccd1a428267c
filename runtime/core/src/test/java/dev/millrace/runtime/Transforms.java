package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.*;
import static dev.millrace.api.frame.Functions.coalesce;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.udf;

import dev.millrace.api.Compute;
import dev.millrace.api.DatasetName;
import dev.millrace.api.Hook;
import dev.millrace.api.InputSpec;
import dev.millrace.api.KeySpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.UserFunction;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Small transforms that many tests declare. */
public final class Transforms {
  record Numbered(long id) {}

  /** Static, because a function's lambda may capture only what is serializable. */
  private static final AtomicInteger TICKS = new AtomicInteger();

  private Transforms() {}

  /** A transform that passes on the rows of a source or dataset. */
  public static TransformBuilder copying(String name, String alias) {
    return TransformDefinition.builder(name)
        .input(alias)
        .compute(arguments -> arguments.frame(alias));
  }

  /** A transform that passes on another's result. */
  public static TransformBuilder reading(String name, String transform) {
    return TransformDefinition.builder(name)
        .inputFrom(transform)
        .compute(arguments -> arguments.frame(transform));
  }

  static InputSpec snapshot(String alias) {
    return new InputSpec(alias, new InputSpec.ByAlias(alias), InputSpec.Delivery.FRAME, true);
  }

  public static TransformBuilder effect(String name, Hook work) {
    return TransformDefinition.builder(name)
        .noResult()
        .compute(
            args -> {
              work.run(args.context());
              return null;
            });
  }

  static TransformBuilder keyed(String input, String output, WriteMode mode, KeySpec keys) {
    return copying(output, input)
        .output(new StoreSpec(new DatasetName(output), mode, List.of(), keys, false));
  }

  static TransformBuilder emitting() {
    return TransformDefinition.builder("emit")
        .output(
            new OutputSpec(
                "out",
                OutputSpec.Delivery.EMITTER,
                StoreSpec.of(new DatasetName("out"), WriteMode.APPEND)));
  }

  /** Emits the odd ids and then the even ones, with {@code between} run in between. */
  static TransformBuilder oddThenEven(String input, Runnable between) {
    return emitting()
        .input(input)
        .compute(
            args -> {
              args.<Frame>emitter("out").emit(args.frame(input).filter(col("id").mod(2).eq(1)));
              between.run();
              args.<Frame>emitter("out").emit(args.frame(input).filter(col("id").mod(2).eq(0)));
              return null;
            });
  }

  static void fail() {
    throw new IllegalStateException("the line went dead");
  }

  /** Numbers the rows of {@code raw} as they are computed, so that computing one twice shows. */
  static Compute ticking() {
    TICKS.set(0);
    UserFunction tick = udf("tick", Long.class, Integer.class, id -> TICKS.incrementAndGet());
    return args -> args.frame("raw").select(tick.apply(coalesce(col("id"), lit(0L))).as("tick"));
  }
}
