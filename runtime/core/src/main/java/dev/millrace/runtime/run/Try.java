package dev.millrace.runtime.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.CheckSpec;
import dev.millrace.api.DatasetName;
import dev.millrace.api.InputSpec;
import dev.millrace.api.MillraceException;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.check.CheckResult;
import dev.millrace.runtime.check.Checker;
import dev.millrace.runtime.check.Verdicts;
import dev.millrace.runtime.decide.Decision;
import dev.millrace.runtime.decide.Situation;
import dev.millrace.runtime.event.OutputResult;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.table.TableVersion;
import dev.millrace.runtime.write.BuildWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One try of a transform, from its inputs' checks to its commits. It runs on a thread of its own,
 * which may be abandoned.
 */
final class Try implements BuildWriter.Gate {
  /**
   * What a try does about the transform's datasets.
   *
   * @param situation null when no build record is read or kept: in a preview, or with nothing
   *     stored
   * @param writes false when a current transform is only called for its unstored results
   */
  record Order(Decision.Run decision, @Nullable Situation situation, boolean writes) {}

  private static final Build UNRECORDED =
      new Build("", "", "", "", null, false, Map.of(), Map.of(), List.of());

  private final Step step;
  private final TransformDefinition transform;
  private final RunContext run;
  private final Situations situations;
  private final Results results;
  private final Order order;
  private final Bench bench;
  private final Context context;
  private final Fence fence = new Fence();
  private final Verdicts verdicts = new Verdicts();
  private volatile @Nullable BuildWriter writer;
  private volatile @Nullable Map<String, String> looseState;

  Try(Step step, RunContext run, Situations situations, Results results, Order order) {
    this.step = step;
    this.transform = step.definition();
    this.run = run;
    this.situations = situations;
    this.results = results;
    this.order = order;
    this.bench = new Bench(step, run.engines());
    Decision.Run decision = order.decision();
    this.context =
        new Context(
            step, run, decision.isIncremental(), decision.scope() == Decision.Scope.REBUILD);
  }

  Fence fence() {
    return fence;
  }

  Context context() {
    return context;
  }

  List<CheckResult> checks() {
    return verdicts.results();
  }

  List<OutputResult> committed() {
    return Optional.ofNullable(writer).map(BuildWriter::results).orElse(List.of());
  }

  List<String> warnings() {
    return Optional.ofNullable(writer).map(BuildWriter::warnings).orElse(List.of());
  }

  /** State that changed and had no commit to go with. */
  Optional<Map<String, String>> looseState() {
    return Optional.ofNullable(looseState);
  }

  void run() throws Exception {
    if (Bench.handlesFrames(transform)) {
      run.engines().start(step.engine());
    }
    // Files are hashed while the engine may still be starting.
    Builds builds =
        order.situation() == null ? null : new Builds(order.situation(), order.decision());
    Callable<Boolean> work =
        () -> {
          work(builds);
          return true;
        };
    if (Bench.handlesFrames(transform)) {
      if (!transform.isPortable()) {
        bench.engine().prepareOwnFrames();
      }
      bench.engine().within(step.name(), work);
    } else {
      work.call();
    }
  }

  private void work(@Nullable Builds builds) throws Exception {
    InputViews inputs =
        new InputViews(
            step, bench, situations, builds == null ? Map.of() : builds.resumed(), results::get);
    List<DatasetState> datasets =
        order.writes() ? transform.datasets().stream().map(run.pins()::state).toList() : List.of();
    if (datasets.isEmpty()) {
      call(inputs, builds, (output, batch) -> {}, Map.of());
      looseState = order.writes() && !context.isAborted() ? changedState().orElse(null) : null;
      return;
    }
    try (BuildWriter stored =
        new BuildWriter(
            step,
            order.decision(),
            datasets,
            run.warehouse(),
            bench,
            this,
            verdicts,
            output -> checker(CheckSpec.Side.OUTPUT, output, inputs))) {
      writer = stored;
      write(stored, inputs, builds);
    }
  }

  private void write(BuildWriter stored, InputViews inputs, @Nullable Builds builds)
      throws Exception {
    Map<String, String> savedState = builds == null ? Map.of() : context.savedState();
    Map<String, WriteMode> modes = new HashMap<>();
    transform.outputs().stream()
        .filter(output -> output.store() != null)
        .forEach(output -> modes.put(output.name(), BuildWriter.modeOf(transform, output)));
    stored.takeBack();
    Optional.ofNullable(order.situation())
        .flatMap(Situation::lastBuild)
        .ifPresent(stored::rewindTo);
    Map<String, TableVersion> found = new HashMap<>();
    if (order.decision().isIncremental()) {
      modes
          .keySet()
          .forEach(output -> stored.found(output).ifPresent(table -> found.put(output, table)));
    }
    Call call =
        call(
            inputs,
            builds,
            (output, batch) ->
                stored.emit(
                    output,
                    batch,
                    builds == null
                        ? UNRECORDED
                        : builds.build(modes.values(), savedState, List.of())),
            found);
    if (context.isAborted()) {
      return;
    }
    requireWritten(call);
    call.stored().forEach((output, rows) -> modes.put(output, rows.mode()));
    // A quarantine grows when the outputs do, and otherwise holds the rejects of the latest run.
    if (!order.decision().isIncremental()
        && modes.values().stream().allMatch(WriteMode.OVERWRITE::equals)
        && !(modes.isEmpty() && situations.topology().feedsLastingRows(step))) {
      transform.quarantines().forEach(stored::clear);
    }
    // State must not move past rows that are thrown away.
    boolean dropsRows =
        transform.outputs().stream()
            .anyMatch(
                output ->
                    output.store() != null
                        && order
                            .decision()
                            .withholds(
                                output.store().dataset(),
                                requireNonNull(modes.get(output.name()))));
    Optional<Map<String, String>> changed = changedState().filter(state -> !dropsRows);
    // With only a quarantine to commit, the rows are not safe until their readers have them.
    Optional<Map<String, String>> withOutputs = changed.filter(state -> !modes.isEmpty());
    if (withOutputs.isPresent()) {
      requireNoReaderBehindState();
      stored.warnOfBatchesAheadOfState();
    }
    run.events()
        .emit(
            new RunEvent.Progress(
                step,
                "writing "
                    + transform.datasets().stream()
                        .map(DatasetName::alias)
                        .collect(Collectors.joining(", "))));
    boolean committed =
        stored.finish(
            call.stored(),
            unborn ->
                builds == null
                    ? UNRECORDED
                    : builds.build(modes.values(), withOutputs.orElse(savedState), unborn));
    looseState = committed && withOutputs.isPresent() ? null : changed.orElse(null);
  }

  /** Checks the inputs, calls the transform, and checks and passes on its unstored results. */
  private Call call(
      InputViews inputs,
      @Nullable Builds builds,
      Call.Batches batches,
      Map<String, TableVersion> found)
      throws Exception {
    for (InputSpec input : transform.inputs()) {
      Checker checker = checker(CheckSpec.Side.INPUT, input.name(), inputs);
      if (!checker.isEmpty()) {
        inputs.check(input.name(), checker);
        if (builds != null
            && input.snapshot()
            && builds.rereads(requireNonNull(step.inputs().get(input.name())))) {
          verdicts.markReread(input.name());
        }
      }
    }
    verdicts.throwIfFailed();
    Call call = new Call(step, bench, context, inputs, run.secrets(), batches, found);
    call.run();
    if (!context.isAborted()) {
      passOn(call.unstored(), inputs);
    }
    return call;
  }

  private void passOn(Map<String, @Nullable Object> unstored, InputViews inputs) {
    Set<String> settled = new HashSet<>();
    unstored.replaceAll(
        (output, value) -> {
          Checker checker = checker(CheckSpec.Side.OUTPUT, output, inputs);
          if (checker.isEmpty() || !(value instanceof Frame given)) {
            return value;
          }
          settled.add(output);
          checker.judgeSchema(given.schema());
          Frame screened = checker.screen(bench.retain(given));
          Frame kept = checker.screenKeys(screened, () -> screened);
          checker.judgeKeys(() -> kept);
          checker.judgeAggregates(() -> kept);
          return kept;
        });
    verdicts.throwIfFailed();
    boolean watched =
        !transform.datasets().isEmpty()
            || transform.retries() > 0
            || transform.timeout().isPresent()
            || changedState().isPresent()
            || (!run.preview()
                && !(transform.onSuccess().isEmpty() && transform.onFailure().isEmpty()));
    results.put(step, unstored, settled, !watched, bench, context);
  }

  /** State is committed with the outputs, which is before anyone has stored an unstored result. */
  private void requireNoReaderBehindState() {
    Optional<Step> reader = situations.topology().lastingReader(step);
    if (reader.isPresent()) {
      throw new MillraceException(
          "%s changes its state, which would be committed before %s has stored the unstored result that it reads. If %2$s failed, it would never get those rows. Give that result an @Output too."
              .formatted(step.name(), reader.get().name()));
    }
  }

  /** A run that started from no state replaces the earlier one, even if it has set none. */
  private Optional<Map<String, String>> changedState() {
    Optional<Map<String, String>> changed = context.changedState();
    boolean empties =
        changed.isEmpty()
            && order.decision().scope() == Decision.Scope.REBUILD
            && situations.topology().onlyPassesOn(step)
            && run.warehouse().looseState(step.pipeline(), step.name()).isPresent();
    return empties ? Optional.of(Map.of()) : changed;
  }

  /** A handle may stay unwritten to keep its rows, but not in a run that replaces them. */
  private void requireWritten(Call call) {
    for (OutputSpec output : transform.outputs()) {
      boolean replaces =
          order.decision().scope() == Decision.Scope.REBUILD
              || (!order.decision().isIncremental()
                  && output.store() != null
                  && BuildWriter.modeOf(transform, output) == WriteMode.OVERWRITE);
      if (output.delivery() == OutputSpec.Delivery.HANDLE
          && replaces
          && !call.stored().containsKey(output.name())) {
        throw new MillraceException(
            "Output '"
                + output.name()
                + "' was not written, and this run replaces it. Call write, or context.abort() to keep it as it is.");
      }
    }
  }

  private Checker checker(CheckSpec.Side side, String target, InputViews inputs) {
    return new Checker(transform, side, target, inputs::current, verdicts);
  }

  @Override
  public void pass(Runnable commits) {
    fence.pass(afterNotingCursors(commits));
  }

  @Override
  public void finish(Runnable commits) {
    fence.finish(afterNotingCursors(commits));
  }

  /**
   * A cursor is only saved after its last reader, so until then it must show that a full refresh
   * has cleared the rows behind it.
   */
  private Runnable afterNotingCursors(Runnable commits) {
    if (run.preview() || !run.options().fullRefresh() || !Topology.accumulates(step)) {
      return commits;
    }
    Topology topology = situations.topology();
    return () -> {
      for (Step maker : topology.makers(step)) {
        if (topology.onlyPassesOn(maker) && topology.canBeRefreshed(maker)) {
          checkLock();
          run.warehouse().noteCleared(maker.pipeline(), maker.name(), step.name());
        }
      }
      commits.run();
    };
  }

  @Override
  public void checkLock() {
    run.checkLock().run();
  }

  @Override
  public void committed(DatasetName dataset, long version) {
    if (!run.preview()) {
      run.events().emit(new RunEvent.Committed(step, dataset, version));
    }
  }
}
