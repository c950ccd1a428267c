package dev.millrace.runtime.run;

import dev.millrace.api.MillraceException;
import dev.millrace.api.TransformContext;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.source.Once;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The context of one try of a transform, or of its hooks. */
final class Context implements TransformContext {
  private final Step step;
  private final RunContext run;
  private final Bench bench;
  private final boolean incremental;
  private final Supplier<Map<String, String>> saved;
  private @Nullable Map<String, String> state;
  private volatile boolean aborted;
  private volatile @Nullable Throwable error;

  Context(Step step, RunContext run, boolean incremental, boolean forgetsState) {
    this.step = step;
    this.run = run;
    this.bench = new Bench(step, run.engines());
    this.incremental = incremental;
    this.saved =
        Once.of(
            () ->
                forgetsState
                    ? Map.of()
                    : run.warehouse().savedState(step.pipeline(), step.definition()));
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
      state = Collections.synchronizedMap(new TreeMap<>(saved.get()));
    }
    return state;
  }

  @Override
  public boolean isIncremental() {
    return incremental;
  }

  @Override
  public boolean isPreview() {
    return run.preview();
  }

  @Override
  public <T> T resource(Class<T> type) {
    return run.resources().stream()
        .filter(type::isInstance)
        .findFirst()
        .map(type::cast)
        .or(() -> bench.engine().resource(type))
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
    return Frame.fromRecords(type, rows, bench::rows);
  }

  @Override
  public void abort() {
    aborted = true;
  }

  @Override
  public void log(String message) {
    run.events().emit(new RunEvent.Logged(step, Instant.now(), run.secrets().mask(message)));
  }

  boolean isAborted() {
    return aborted;
  }

  void failedWith(Throwable cause) {
    error = cause;
  }

  /** The state as it was before this try. */
  Map<String, String> savedState() {
    return saved.get();
  }

  /** The state to keep, if the transform changed it. */
  synchronized Optional<Map<String, String>> changedState() {
    if (state == null) {
      return Optional.empty();
    }
    Map<String, String> kept = new TreeMap<>(state);
    kept.values().removeIf(Objects::isNull);
    kept.forEach(
        (key, value) -> {
          if (run.secrets().occurIn(key) || run.secrets().occurIn(value)) {
            throw new MillraceException(
                "State '"
                    + key
                    + "' holds a secret, and secrets are never stored. Read it with context.secret in each run.");
          }
        });
    return Optional.of(kept).filter(changed -> !changed.equals(saved.get()));
  }
}
