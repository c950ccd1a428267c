package dev.millrace.runtime.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Arguments;
import dev.millrace.api.Emitter;
import dev.millrace.api.MillraceException;
import dev.millrace.api.OutputHandle;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.ParamSpec;
import dev.millrace.api.TransformContext;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spelling.Names;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.table.TableVersion;
import dev.millrace.runtime.write.BuildWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One call of a transform's code: what it is given, and what it hands back. */
final class Call implements Arguments {
  /** Takes the batches of a transform's emitters. */
  interface Batches {
    void emit(String output, Frame batch);
  }

  private final Step step;
  private final Bench bench;
  private final Context context;
  private final InputViews inputs;
  private final Secrets secrets;
  private final Batches batches;
  private final Map<String, TableVersion> found;
  private final Map<String, BuildWriter.Rows> stored = new ConcurrentHashMap<>();
  private final Map<String, @Nullable Object> unstored = new LinkedHashMap<>();
  private final Set<String> readBack = ConcurrentHashMap.newKeySet();
  private @Nullable RuntimeException failedBatch;
  private boolean over;

  /** {@code found} has, by output, the rows that an incremental run can read back. */
  Call(
      Step step,
      Bench bench,
      Context context,
      InputViews inputs,
      Secrets secrets,
      Batches batches,
      Map<String, TableVersion> found) {
    this.step = step;
    this.bench = bench;
    this.context = context;
    this.inputs = inputs;
    this.secrets = secrets;
    this.batches = batches;
    this.found = found;
  }

  void run() throws Exception {
    Object returned;
    try {
      returned = step.definition().compute().apply(this);
    } finally {
      synchronized (this) {
        over = true;
      }
    }
    // A build with a hole in it must not finish, even if the transform caught the error.
    if (failedBatch != null) {
      throw failedBatch;
    }
    if (!context.isAborted()) {
      accept(returned);
    }
  }

  /** By output, the rows to commit. */
  Map<String, BuildWriter.Rows> stored() {
    return stored;
  }

  /** By output, each unstored frame or value. */
  Map<String, @Nullable Object> unstored() {
    return unstored;
  }

  private void accept(@Nullable Object returned) {
    List<OutputSpec> outputs =
        step.definition().outputs().stream().filter(OutputSpec::isReturned).toList();
    if (outputs.size() > 1 && !(returned instanceof Map)) {
      throw new MillraceException(
          "The transform returned "
              + (returned == null ? "null" : "a " + returned.getClass().getName())
              + " for its outputs "
              + outputs.stream().map(OutputSpec::name).toList()
              + ". Give each of them a value.");
    }
    for (OutputSpec output : outputs) {
      Object value =
          returned instanceof Map<?, ?> byName && outputs.size() > 1
              ? byName.get(output.name())
              : returned;
      if (output.store() != null) {
        stored.put(
            output.name(),
            new BuildWriter.Rows(
                bench.fromUser(output.name(), value),
                BuildWriter.modeOf(step.definition(), output),
                false));
      } else {
        unstored.put(
            output.name(),
            output.delivery() == OutputSpec.Delivery.VALUE
                ? value
                : bench.fromUser(output.name(), value));
      }
    }
  }

  @Override
  @SuppressWarnings(
      "NullAway") // Another transform's value is passed on as it was returned, null too.
  public <T> T input(String name, Class<T> type) {
    return cast(inputs.argument(name), type, "Input '" + name + "'");
  }

  @Override
  public <T> T param(String name, Class<T> type) {
    Object value = step.params().get(name);
    if (value == null) {
      throw new MillraceException(
          "The transform declares no parameter '"
              + name
              + "'"
              + Names.hint(name, step.params().keySet())
              + ".");
    }
    return requireNonNull(
        cast(
            value instanceof String text ? secrets.expand(text) : value,
            type,
            "Parameter '" + name + "'"));
  }

  private static <T> @Nullable T cast(@Nullable Object value, Class<T> type, String what) {
    try {
      return value == null ? null : ParamSpec.cast(value, type);
    } catch (ClassCastException e) {
      throw new MillraceException(what + " is not a " + type.getName() + ": " + e.getMessage(), e);
    }
  }

  @Override
  public TransformContext context() {
    return context;
  }

  @Override
  public <F> Emitter<F> emitter(String name) {
    OutputSpec output = declared(name, OutputSpec.Delivery.EMITTER);
    return batch -> emit(output.name(), batch);
  }

  private synchronized void emit(String output, @Nullable Object batch) {
    if (over) {
      throw new MillraceException(
          "Output '" + output + "' was given a batch after its transform had returned.");
    }
    if (failedBatch != null) {
      throw failedBatch;
    }
    try {
      if (!context.isAborted()) {
        batches.emit(output, bench.fromUser(output, batch));
      }
    } catch (RuntimeException e) {
      failedBatch = e;
      throw e;
    }
  }

  @Override
  public <F> OutputHandle<F> output(String name) {
    return new Handle<>(declared(name, OutputSpec.Delivery.HANDLE));
  }

  private OutputSpec declared(String name, OutputSpec.Delivery delivery) {
    return step.definition().outputs().stream()
        .filter(output -> output.name().equals(name) && output.delivery() == delivery)
        .findFirst()
        .orElseThrow(
            () ->
                new MillraceException(
                    "The transform declares no "
                        + delivery.name().toLowerCase(Locale.ROOT)
                        + " '"
                        + name
                        + "'."));
  }

  private final class Handle<F> implements OutputHandle<F> {
    private final OutputSpec output;

    Handle(OutputSpec output) {
      this.output = output;
    }

    @Override
    @SuppressWarnings("unchecked") // F is the frame type of the signature.
    public F previous(Schema schema) {
      TableVersion table = found.get(output.name());
      if (table != null) {
        readBack.add(output.name());
      }
      Plan rows =
          table == null
              ? Frames.emptyPlan(schema)
              : Frames.conform(
                      bench.frame(output.name(), new Plan.Scan(table.read(output.name()))), schema)
                  .plan();
      return (F) bench.toUser(output.name(), rows);
    }

    @Override
    public void write(F frame) {
      write(frame, WriteMode.AUTO);
    }

    @Override
    public void write(F frame, WriteMode mode) {
      WriteMode declared = BuildWriter.modeOf(step.definition(), output);
      if (mode != WriteMode.AUTO && mode != declared && (mode.isKeyed() || declared.isKeyed())) {
        throw new MillraceException(
            "Output '"
                + output.name()
                + "' is declared "
                + declared
                + " and cannot be written as "
                + mode
                + ". Only OVERWRITE and APPEND can be chosen at run time.");
      }
      if (stored.putIfAbsent(
              output.name(),
              new BuildWriter.Rows(
                  bench.fromUser(output.name(), frame),
                  mode == WriteMode.AUTO ? declared : mode,
                  readBack.contains(output.name())))
          != null) {
        throw new MillraceException(
            "Output '"
                + output.name()
                + "' is written twice. Write the union once, or take an Emitter.");
      }
    }
  }
}
