package dev.millrace.runtime.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.runtime.check.CheckResult;
import dev.millrace.runtime.check.Verdicts;
import dev.millrace.runtime.decide.Decider;
import dev.millrace.runtime.decide.Decision;
import dev.millrace.runtime.decide.Effect;
import dev.millrace.runtime.decide.PinnedInput;
import dev.millrace.runtime.decide.SavedState;
import dev.millrace.runtime.decide.Situation;
import dev.millrace.runtime.decide.StateRules;
import dev.millrace.runtime.event.OutputResult;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.Committer;
import dev.millrace.runtime.store.Manifest;
import dev.millrace.runtime.store.Provenance;
import dev.millrace.runtime.store.Recipe;
import dev.millrace.runtime.write.BuildWriter;
import dev.millrace.runtime.write.CommitGate;
import dev.millrace.runtime.write.Proposal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One try of a transform, from its inputs' checks to its commit. It runs on a thread of its own,
 * which may be abandoned.
 */
final class Attempt implements CommitGate {
  /** What a preview's datasets record, which nothing reads. */
  private static final Build UNRECORDED =
      new Build(
          "",
          "",
          Build.Stage.FINISHED,
          new Recipe("", null, null, null, Set.of(), null, List.of(), Set.of()),
          false,
          Map.of(),
          Map.of(),
          Provenance.PLAIN);

  private final Step step;
  private final RunContext run;
  private final Situations situations;
  private final Results results;
  private final Decision.Run decision;
  private final @Nullable Situation situation;
  private final boolean writes;
  private final StepEngine engine;
  private final Context context;
  private final Patching patching;
  private final CommitFence fence = new CommitFence();
  private final Verdicts verdicts = new Verdicts();
  private volatile @Nullable BuildWriter writer;
  private volatile @Nullable SavedState unsavedState;
  private volatile List<CheckResult> committedChecks = List.of();

  /**
   * @param situation null when no build record is read or kept: in a preview, or with nothing
   *     stored
   * @param writes false when a current transform is only called for its unstored results
   */
  Attempt(
      Step step,
      RunContext run,
      Situations situations,
      Results results,
      Decision.Run decision,
      @Nullable Situation situation,
      boolean writes) {
    this.step = step;
    this.run = run;
    this.situations = situations;
    this.results = results;
    this.decision = decision;
    this.situation = situation;
    this.writes = writes;
    this.engine = new StepEngine(step, run);
    this.context =
        new Context(step, run, decision.scope(), decision.keepsBatches() ? decision.from() : null);
    this.patching = new Patching(step, decision.maintenance(), engine);
  }

  Patching patching() {
    return patching;
  }

  CommitFence fence() {
    return fence;
  }

  Context context() {
    return context;
  }

  /** Rows count as dropped or quarantined only once the others are committed without them. */
  List<CheckResult> checks(boolean succeeded) {
    return Stream.concat(
            verdicts.results().stream()
                .filter(check -> succeeded || check.passed() || !check.action().removesRows()),
            committedChecks.stream()
                .filter(check -> !succeeded && !check.passed() && check.action().removesRows()))
        .toList();
  }

  List<OutputResult> committed() {
    return Optional.ofNullable(writer).map(BuildWriter::results).orElse(List.of());
  }

  List<String> warnings() {
    return Stream.concat(
            Stream.ofNullable(writer).flatMap(each -> each.warnings().stream()),
            patching.warnings().stream())
        .toList();
  }

  /** The state to keep under the name of a transform that has no dataset. */
  Optional<SavedState> unsavedState() {
    return Optional.ofNullable(unsavedState);
  }

  void run() throws Exception {
    boolean needsEngine = StepEngine.handlesFrames(step.definition());
    if (needsEngine) {
      run.engines().start(step.engine());
    }
    // Files are hashed while the engine may still be starting.
    Build build = situation == null ? UNRECORDED : situation.readings().nextBuild(decision);
    Callable<Boolean> work =
        () -> {
          work(build);
          return true;
        };
    if (!needsEngine) {
      work.call();
      return;
    }
    if (!step.definition().isPortable()) {
      engine.engine().prepareOwnFrames();
    }
    engine.engine().within(step.name(), work);
  }

  private void work(Build build) throws Exception {
    InputViews inputs =
        inputs(situation == null ? Map.of() : situation.readings().resumed(decision));
    Call call = new Call(step, engine, context, inputs, verdicts, run.secrets());
    if (!writes || step.definition().datasets().isEmpty()) {
      call.run(Call.Destination.NOWHERE);
      passOn(call);
      unsavedState =
          writes && !context.isAborted() && context.mustSaveState() ? context.stateToSave() : null;
      return;
    }
    DatasetName quarantine = decision.request().release();
    try (BuildWriter stored =
        new BuildWriter(
            step,
            decision,
            situation == null || quarantine != null
                ? build
                : build.ending(true, context.savedState().values()),
            situation == null ? Set.of() : inputs.named(situation.readings().newlyRead(decision)),
            situation == null
                ? step.definition().datasets().stream().map(run.pins()::state).toList()
                : situation.datasets(),
            run.warehouse(),
            engine,
            this)) {
      writer = stored;
      stored.prepare(call.proposal());
      if (quarantine == null) {
        build(stored, call, inputs);
        if (situation != null && !context.isAborted()) {
          patching.record(build.id(), run.warehouse());
        }
      } else {
        Release.of(step, quarantine).run(stored, call, inputs);
      }
    }
  }

  private void build(BuildWriter stored, Call call, InputViews inputs) throws Exception {
    boolean restates = decision.request().restate() != null;
    call.run(
        new Call.Destination(
            dataset -> stored.found(dataset).filter(rows -> decision.isIncremental()),
            restates
                ? null
                : (output, batch, cursor) ->
                    stored.emit(
                        call.proposal(output, batch),
                        cursor ? context.stateToSave().values() : null)));
    passOn(call);
    if (context.isAborted()) {
      return;
    }
    requireWritten(call);
    requireNewRows(call);
    run.events()
        .emit(
            new RunEvent.Progress(
                step,
                "writing "
                    + step.definition().datasets().stream()
                        .map(DatasetName::alias)
                        .collect(Collectors.joining(", "))));
    stored.finish(
        patching.addTo(withBatches(call, inputs, decision.scope())),
        restates ? overAllInput() : null,
        context.stateToSave(),
        results.hiddenInput(step).orElse(null));
  }

  private Proposal overAllInput() throws Exception {
    InputViews all = inputs(Map.of());
    Call call = newCall(all, Decision.Scope.REBUILD);
    call.run(Call.Destination.NOWHERE);
    return withBatches(call, all, Decision.Scope.REBUILD);
  }

  private Proposal withBatches(Call call, InputViews inputs, Decision.Scope scope) {
    return new BatchReplay(step, inputs, batch -> newCall(batch, scope)).addTo(call.proposal());
  }

  private InputViews inputs(Map<String, PinnedInput.Progress> resumed) {
    return new InputViews(step, engine, situations, resumed, results::get);
  }

  /** A further call, whose state and verdicts are its own. */
  private Call newCall(InputViews inputs, Decision.Scope scope) {
    return new Call(
        step, engine, new Context(step, run, scope), inputs, new Verdicts(), run.secrets());
  }

  private void passOn(Call call) {
    if (context.isAborted()) {
      return;
    }
    TransformDefinition transform = step.definition();
    boolean changedState = context.hasChangedState();
    if (changedState && writes && !run.preview() && situations.topology().passesOnUnsafely(step)) {
      throw new MillraceException("Stopped because " + StateRules.MUST_STORE_ITS_ROWS);
    }
    boolean watched =
        !transform.datasets().isEmpty()
            || transform.retries() > 0
            || transform.timeout().isPresent()
            || changedState
            || (!run.preview()
                && !(transform.onSuccess().isEmpty() && transform.onFailure().isEmpty()));
    results.noteHiddenInput(
        step, call.hiddenInput().or(context::outsideInput).or(step::outsideInput));
    results.put(step, call.checkedResults(), call.settledResults(), !watched, engine, context);
  }

  /** A handle may stay unwritten to keep its rows, but not in a run that replaces them. */
  private void requireWritten(Call call) {
    for (OutputSpec output : step.definition().outputs()) {
      StoreSpec store = output.store();
      if (output.delivery() == OutputSpec.Delivery.HANDLE
          && store != null
          && !decision.isIncremental()
          && decision.effect(store.dataset(), Effect.declaredMode(step.definition(), store))
              == Effect.REPLACE
          && !call.proposal().rows().containsKey(output.name())) {
        throw new MillraceException(
            "Output '%s' was not written, and this run replaces it. Call write, or context.abort() to keep it as it is."
                .formatted(output.name()));
      }
    }
  }

  private void requireNewRows(Call call) {
    for (OutputSpec output : step.definition().outputs()) {
      StoreSpec store = output.store();
      Proposal.Rows rows = call.proposal().rows().get(output.name());
      if (situation != null
          && store != null
          && rows != null
          && rows.mode() == WriteMode.APPEND
          && store.mode() != WriteMode.APPEND) {
        Decider.stopBeforeAppending(situation, decision, store.dataset())
            .ifPresent(
                stop -> {
                  throw new MillraceException("Stopped because " + stop.reason());
                });
      }
    }
  }

  @Override
  public Map<DatasetName, Long> commit(Manifest manifest, boolean last) {
    return fence.pass(
        last,
        () -> {
          Map<DatasetName, Long> versions =
              new Committer(run.warehouse(), engine::engine, run.checkLock()).commit(manifest);
          committedChecks = verdicts.results();
          for (Manifest.Part part : manifest.parts()) {
            if (!run.preview() && part.action() instanceof Manifest.Change) {
              run.events()
                  .emit(
                      new RunEvent.Committed(
                          step, part.dataset(), requireNonNull(versions.get(part.dataset()))));
            }
          }
          return versions;
        });
  }
}
