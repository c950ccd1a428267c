package dev.millrace.runtime.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Arguments;
import dev.millrace.api.CheckSpec;
import dev.millrace.api.DatasetName;
import dev.millrace.api.Emitter;
import dev.millrace.api.InputSpec;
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
import dev.millrace.runtime.check.Checker;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.check.Verdicts;
import dev.millrace.runtime.decide.Effect;
import dev.millrace.runtime.plan.BatchRule;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.write.Proposal;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One call of a transform's code: what it is given, and what it hands back. */
final class Call implements Arguments {
  /** Takes the batches of a transform's emitters, each with whether the state goes with it. */
  interface Batches {
    void emit(String output, Proposal.Rows batch, boolean withState);
  }

  /**
   * Where the stored outputs go.
   *
   * @param earlier the rows that a handle reads back
   * @param batches null to gather an emitter's batches into one frame
   */
  record Destination(Function<DatasetName, Optional<Frame>> earlier, @Nullable Batches batches) {
    static final Destination NOWHERE = new Destination(dataset -> Optional.empty(), null);
  }

  private final Step step;
  private final StepEngine engine;
  private final Context context;
  private final InputViews inputs;
  private final Verdicts verdicts;
  private final Secrets secrets;
  private final Map<String, Proposal.Rows> stored = new ConcurrentHashMap<>();
  private final Map<String, @Nullable Object> unstored = new LinkedHashMap<>();
  private final Set<String> readBack = ConcurrentHashMap.newKeySet();
  private Destination destination = Destination.NOWHERE;
  private volatile @Nullable String hiddenInput;
  private @Nullable RuntimeException failedBatch;
  private boolean over;

  Call(
      Step step,
      StepEngine engine,
      Context context,
      InputViews inputs,
      Verdicts verdicts,
      Secrets secrets) {
    this.step = step;
    this.engine = engine;
    this.context = context;
    this.inputs = inputs;
    this.verdicts = verdicts;
    this.secrets = secrets;
  }

  /** Checks the inputs, and calls the code. */
  void run(Destination to) throws Exception {
    destination = to;
    inputs.badRows().forEach(verdicts::reject);
    for (InputSpec input : step.definition().inputs()) {
      inputs.check(input, checker(CheckSpec.Side.INPUT, input.name()));
    }
    verdicts.throwIfFailed();
    Object returned;
    try {
      returned = step.definition().compute().apply(this);
    } finally {
      synchronized (this) {
        over = true;
      }
    }
    // A build that lacks a batch must not finish, even if the transform caught the error.
    if (failedBatch != null) {
      throw failedBatch;
    }
    if (!context.isAborted()) {
      accept(returned);
    }
  }

  /** What the stored outputs have been given. */
  Proposal proposal() {
    return new Proposal(stored, output -> checker(CheckSpec.Side.OUTPUT, output), verdicts);
  }

  Proposal proposal(String output, Proposal.Rows rows) {
    return proposal().with(Map.of(output, rows));
  }

  /** By output, each unstored value, and each unstored frame after its checks. */
  Map<String, @Nullable Object> checkedResults() {
    for (String output : settledResults()) {
      Checker checker = checker(CheckSpec.Side.OUTPUT, output);
      Frame given = (Frame) requireNonNull(unstored.get(output));
      checker.judgeSchema(given.schema());
      unstored.put(output, checker.judgeWhole(engine.retain(given)));
    }
    verdicts.throwIfFailed();
    return unstored;
  }

  /** The unstored outputs that are evaluated for their checks. */
  Set<String> settledResults() {
    return unstored.keySet().stream()
        .filter(
            output ->
                unstored.get(output) instanceof Frame
                    && !checker(CheckSpec.Side.OUTPUT, output).isEmpty())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Why the frames may differ although the inputs have not. */
  Optional<String> hiddenInput() {
    return Optional.ofNullable(hiddenInput);
  }

  private Checker checker(CheckSpec.Side side, String target) {
    return new Checker(step.definition(), side, target, inputs::current, verdicts);
  }

  private Frame frame(String output, @Nullable Object given) {
    Frame frame = engine.fromUser(output, given);
    if (hiddenInput == null) {
      hiddenInput = engine.hiddenInput(frame.plan()).orElse(null);
    }
    return frame;
  }

  /** Refuses rows whose batches would not add up to a rebuild. */
  private Proposal.Rows rows(OutputSpec output, @Nullable Object given, WriteMode mode) {
    Frame frame = frame(output.name(), given);
    if (step.definition().incremental().isPresent() && !context.mayDifferFromIncremental()) {
      BatchRule.problem(
              step.definition(),
              requireNonNull(output.store()),
              mode,
              engine.outline(frame.plan()),
              inputs::roleOf)
          .ifPresent(
              problem -> {
                throw new MillraceException(problem);
              });
    }
    return new Proposal.Rows(frame, mode, readBack.contains(output.name()));
  }

  private WriteMode declaredMode(OutputSpec output) {
    return Effect.declaredMode(step.definition(), requireNonNull(output.store()));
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
        stored.put(output.name(), rows(output, value, declaredMode(output)));
      } else {
        unstored.put(
            output.name(),
            output.delivery() == OutputSpec.Delivery.VALUE ? value : frame(output.name(), value));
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
    return new Emitter<>() {
      @Override
      public void emit(F batch) {
        Call.this.emit(output, batch, null);
      }

      @Override
      public void emit(F batch, Map<String, String> cursor) {
        Call.this.emit(output, batch, cursor);
      }
    };
  }

  private synchronized void emit(
      OutputSpec output, @Nullable Object batch, @Nullable Map<String, String> cursor) {
    if (over) {
      throw new MillraceException(
          "Output '" + output.name() + "' was given a batch after its transform had returned.");
    }
    if (failedBatch != null) {
      throw failedBatch;
    }
    try {
      if (context.isAborted()) {
        return;
      }
      Proposal.Rows rows = rows(output, batch, WriteMode.APPEND);
      if (cursor != null) {
        context.state().putAll(cursor);
      }
      if (destination.batches() != null) {
        destination.batches().emit(output.name(), rows, cursor != null);
      } else {
        stored.merge(
            output.name(),
            new Proposal.Rows(engine.retain(rows.frame()), WriteMode.APPEND, false),
            (some, more) ->
                new Proposal.Rows(
                    Frames.unionByName(some.frame(), more.frame()), WriteMode.APPEND, false));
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
      Optional<Frame> earlier =
          destination.earlier().apply(requireNonNull(output.store()).dataset());
      earlier.ifPresent(unused -> readBack.add(output.name()));
      Plan rows =
          earlier
              .map(frame -> Frames.conform(frame, schema).plan())
              .orElseGet(() -> Frames.emptyPlan(schema));
      return (F) inputs.toUser(output.name(), rows, BatchRule.Role.EARLIER);
    }

    @Override
    public void write(F frame) {
      write(frame, WriteMode.AUTO);
    }

    @Override
    public void write(F frame, WriteMode mode) {
      WriteMode declared = declaredMode(output);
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
              output.name(), rows(output, frame, mode == WriteMode.AUTO ? declared : mode))
          != null) {
        throw new MillraceException(
            "Output '"
                + output.name()
                + "' is written twice. Write the union once, or take an Emitter.");
      }
    }
  }
}
