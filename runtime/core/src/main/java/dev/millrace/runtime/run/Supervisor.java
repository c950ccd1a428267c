package dev.millrace.runtime.run;

import dev.millrace.api.MillraceException;
import dev.millrace.runtime.plan.Step;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Runs tries on threads of their own, so that one can be timed out or cancelled even when it is
 * stuck.
 */
final class Supervisor {
  /** A try that was timed out or cancelled. */
  private static final class Halted extends MillraceException {
    Halted(String reason) {
      super(reason);
    }
  }

  private static final String CANCELLED = "The run was cancelled.";

  /** How long an interrupted try gets to clean up before it is abandoned. */
  private static final Duration GRACE = Duration.ofSeconds(3);

  private final ClassLoader classLoader;
  private final CompletableFuture<Boolean> cancellation = new CompletableFuture<>();

  Supervisor(ClassLoader classLoader) {
    this.classLoader = classLoader;
  }

  void cancel() {
    cancellation.complete(true);
  }

  boolean isCancelled() {
    return cancellation.isDone();
  }

  /** Returns why the try failed, if it did. */
  Optional<Throwable> run(Step step, Attempt attempt) {
    CompletableFuture<Optional<Throwable>> outcome = new CompletableFuture<>();
    Thread worker =
        Threads.daemon(
            step.name(),
            classLoader,
            () ->
                outcome.complete(
                    TransformLog.during(
                        attempt.context()::log,
                        () -> {
                          try {
                            attempt.run();
                            return Optional.empty();
                          } catch (Throwable e) {
                            return Optional.of(e);
                          }
                        })));
    worker.start();
    Optional<Duration> timeout = step.definition().timeout();
    await(CompletableFuture.anyOf(outcome, cancellation), timeout);
    if (outcome.isDone()) {
      return outcome.join();
    }
    String reason =
        isCancelled()
            ? CANCELLED
            : "It took longer than its timeout of "
                + timeout.orElseThrow().toMillis() / 1000.0
                + " s.";
    if (!attempt.fence().close(reason, worker)) {
      return outcome.join();
    }
    await(outcome, Optional.of(GRACE));
    return Optional.of(new Halted(reason));
  }

  /** Waits before another try, unless the run is cancelled. */
  void pause(Duration time) {
    await(cancellation, Optional.of(time));
  }

  private static void await(CompletableFuture<?> event, Optional<Duration> limit) {
    CompletableFuture<Boolean> happened = event.thenApply(unused -> true);
    (limit.isPresent()
            ? happened.completeOnTimeout(false, limit.get().toNanos(), TimeUnit.NANOSECONDS)
            : happened)
        .join();
  }
}
