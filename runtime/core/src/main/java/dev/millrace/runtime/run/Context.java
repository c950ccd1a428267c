package dev.millrace.runtime.run;

import dev.millrace.api.MillraceException;
import dev.millrace.api.TransformContext;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.decide.Decision;
import dev.millrace.runtime.decide.SavedState;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.source.Once;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.NamedStates;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The context of one try of a transform, or of its hooks. */
final class Context implements TransformContext {
  private final Step step;
  private final RunContext run;
  private final StepEngine engine;
  private final Decision.Scope scope;
  private final Supplier<SavedState> saved;
  private @Nullable Map<String, String> state;
  private volatile boolean aborted;
  private volatile boolean hasAskedScope;
  private final Set<Class<?>> resourceTypes = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Throwable error;

  Context(Step step, RunContext run, Decision.Scope scope) {
    this(step, run, scope, null);
  }

  /** {@code keptBatches} is the open build that the run goes on from, whose state then counts. */
  Context(Step step, RunContext run, Decision.Scope scope, @Nullable Build keptBatches) {
    this.step = step;
    this.run = run;
    this.engine = new StepEngine(step, run);
    this.scope = scope;
    this.saved =
        Once.of(
            () -> {
              SavedState found = run.states().startOf(step);
              if (keptBatches != null) {
                return new SavedState(keptBatches.state(), found.file());
              }
              return scope == Decision.Scope.REBUILD
                  ? new SavedState(Map.of(), found.file())
                  : found;
            });
  }

  @Override
  public String name() {
    return step.name();
  }

  @Override
  public Optional<Throwable> error() {
    return Optional.ofNullable(error);
  }

  @Override
  public synchronized Map<String, String> state() {
    if (state == null) {
      state = Collections.synchronizedMap(new TreeMap<>(saved.get().values()));
    }
    return state;
  }

  @Override
  public boolean isIncremental() {
    hasAskedScope = true;
    return scope == Decision.Scope.INCREMENTAL;
  }

  @Override
  public Optional<String> branch() {
    return Optional.ofNullable(run.branch());
  }

  @Override
  public boolean isPreview() {
    return run.preview();
  }

  @Override
  public <T> T resource(Class<T> type) {
    resourceTypes.add(type);
    return run.resources().stream()
        .filter(type::isInstance)
        .findFirst()
        .map(type::cast)
        .or(() -> engine.engine().resource(type))
        .orElseThrow(
            () ->
                new MillraceException(
                    "The "
                        + step.engine().name()
                        + " engine offers no "
                        + type.getSimpleName()
                        + ". Run on an engine that does, or give one to Millrace.builder().resource()."));
  }

  @Override
  public String secret(String name) {
    return run.secrets().reveal(name);
  }

  @Override
  public <R extends Record> Frame frameOf(Class<R> type, List<R> rows) {
    return Frame.fromRecords(type, rows, engine.evaluator());
  }

  @Override
  public void abort() {
    aborted = true;
  }

  @Override
  public void log(String message) {
    run.events().emit(new RunEvent.Logged(step, Instant.now(), run.secrets().mask(message)));
  }

  /**
   * Says so if the code has taken a resource other than the engine's own, whose reads a plan shows.
   */
  Optional<String> outsideInput() {
    return resourceTypes.stream()
        .filter(
            type ->
                !StepEngine.handlesFrames(step.definition())
                    || engine.engine().resource(type).isEmpty())
        .map(type -> "it uses a " + type.getSimpleName())
        .sorted()
        .findFirst();
  }

  boolean isAborted() {
    return aborted;
  }

  void failedWith(Throwable cause) {
    error = cause;
  }

  Decision.Scope scope() {
    return scope;
  }

  /** Whether the code may have taken another path than it takes in an incremental run. */
  boolean mayDifferFromIncremental() {
    return hasAskedScope && scope != Decision.Scope.INCREMENTAL;
  }

  /** The state as it was before this try. */
  SavedState savedState() {
    return saved.get();
  }

  synchronized boolean hasChangedState() {
    return state != null && !stateToSave().equals(saved.get());
  }

  /** Whether a transform that has no dataset must write its state's file. */
  boolean mustSaveState() {
    return hasChangedState()
        || (step.usesState()
            && (scope == Decision.Scope.REBUILD
                || Optional.ofNullable(saved.get().file())
                    .filter(file -> !file.equals(NamedStates.nameOf(step.pipeline(), step.name())))
                    .isPresent()));
  }

  synchronized SavedState stateToSave() {
    Map<String, String> kept = new TreeMap<>(state == null ? saved.get().values() : state);
    kept.values().removeIf(Objects::isNull);
    kept.forEach(
        (key, value) -> {
          if (state != null && (run.secrets().occurIn(key) || run.secrets().occurIn(value))) {
            throw new MillraceException(
                "State '%s' holds a secret, and secrets are never stored. Read it with context.secret in each run."
                    .formatted(key));
          }
        });
    return new SavedState(kept, saved.get().file());
  }
}
