package dev.millrace.runtime.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Hook;
import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.CommitUnknownException;
import dev.millrace.runtime.check.CheckResult;
import dev.millrace.runtime.decide.Decider;
import dev.millrace.runtime.decide.Decision;
import dev.millrace.runtime.decide.SavedState;
import dev.millrace.runtime.decide.Situation;
import dev.millrace.runtime.event.Failure;
import dev.millrace.runtime.event.OutputResult;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.store.DatasetState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes one step from its decision, through its tries, to its hooks. */
final class StepRunner {
  /** How a step ended, and any state of its that no commit has taken along. */
  record Outcome(TransformResult result, Optional<SavedState> unsavedState) {}

  private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
  private static final int MOST_DOUBLINGS = 7;

  private final Step step;
  private final RunContext run;
  private final Situations situations;
  private final Decisions decisions;
  private final Results results;
  private final Supervisor supervisor;
  private final Instant started = Instant.now();
  private final List<String> warnings = new ArrayList<>();
  private String reason = "";
  private int tries;
  private @Nullable Attempt last;

  /** What the finished builds of a backlog did, the last one aside. */
  private final Pieces pieces = new Pieces();

  StepRunner(
      Step step, RunContext run, Situations situations, Results results, Supervisor supervisor) {
    this.step = step;
    this.run = run;
    this.situations = situations;
    this.decisions = new Decisions(situations.topology(), run.states(), run.preview());
    this.results = results;
    this.supervisor = supervisor;
  }

  /**
   * Whether the step decides by its datasets' build records. Otherwise it runs whenever it is asked
   * to.
   */
  boolean isRecorded() {
    return !run.preview() && !step.definition().datasets().isEmpty();
  }

  Decision decide(Situation situation) {
    return decisions.of(step, situation);
  }

  /**
   * Runs the step unless it is current. {@code asked} is the reason of one that keeps no record.
   */
  Outcome run(String asked) {
    while (true) {
      Throwable failure;
      try {
        Situation situation = isRecorded() ? situations.nextPiece(step) : null;
        Decision decision =
            situation == null
                ? decisions.ofUnrecorded(step, asked)
                : pieces.isEmpty() ? decide(situation) : decisions.ofLaterPiece(situation);
        if (tries == 0 && pieces.isEmpty()) {
          reason = decision.reason();
          warnings.addAll(decision.warnings());
        }
        if (!(decision instanceof Decision.Run order)) {
          return decision instanceof Decision.Stop
              ? fail(new MillraceException("Stopped because " + decision.reason()))
              : current();
        }
        failure = attempt(order, situation).orElse(null);
      } catch (Situations.NotBuilt e) {
        if (step.upstream().stream()
            .anyMatch(upstream -> upstream.definition().datasets().contains(e.dataset))) {
          return skip(Status.ABORTED, "'" + e.dataset + "' has had nothing written to it yet");
        }
        return fail(e);
      } catch (RuntimeException e) {
        tries++;
        failure = e;
      }
      if (failure == null && !goesOnWithBacklog()) {
        return succeed();
      } else if (failure == null) {
        continue;
      }
      if (tries > step.definition().retries() || !mayRetry(failure)) {
        return fail(failure);
      }
      context().log("Try " + tries + " failed: " + Failures.message(failure));
      supervisor.pause(FIRST_PAUSE.multipliedBy(1L << Math.min(tries - 1, MOST_DOUBLINGS)));
      if (supervisor.isCancelled()) {
        return fail(failure);
      }
    }
  }

  /** Whether files wait for a further build, which then has tries of its own. */
  private boolean goesOnWithBacklog() {
    Attempt attempt = requireNonNull(last);
    if (!situations.hasBacklog(step)
        || attempt.context().isAborted()
        || run.states().request().release() != null) {
      return false;
    }
    pieces.add(attempt.committed(), attempt.checks(true));
    warnings.addAll(attempt.warnings());
    last = null;
    tries = 0;
    return true;
  }

  /**
   * Calls a current step for its unstored results alone, and returns why that failed, if it did.
   */
  Optional<Throwable> recall() {
    Decision.Run order =
        Decision.Run.unrecorded(Decision.Scope.SNAPSHOT, "", run.states().request());
    return supervisor.run(step, new Attempt(step, run, situations, results, order, null, false));
  }

  private Optional<Throwable> attempt(Decision.Run order, @Nullable Situation situation) {
    Attempt attempt = new Attempt(step, run, situations, results, order, situation, true);
    last = attempt;
    if (tries++ == 0 && pieces.isEmpty()) {
      run.events()
          .emit(
              new RunEvent.TransformStarted(
                  step, started, order.isIncremental() || order.maintenance().maintains(), reason));
    }
    Optional<Throwable> failure = supervisor.run(step, attempt);
    run.pins().release(step.definition().datasets());
    if (failure.isPresent() && failure.get() instanceof Situations.NotBuilt missing) {
      throw missing;
    }
    return failure;
  }

  /** Another try must not repeat a commit that may have landed, nor batches that would stay. */
  private boolean mayRetry(Throwable failure) {
    if (failure instanceof CommitUnknownException || supervisor.isCancelled()) {
      return false;
    }
    if (last == null || last.committed().isEmpty()) {
      return true;
    }
    boolean repeats =
        !isRecorded()
            || Decider.decide(situations.of(step), run.states().request().unnamed())
                instanceof Decision.Stop;
    if (repeats) {
      warnings.add("not tried again, because its committed batches would be repeated.");
    }
    return !repeats;
  }

  private Outcome succeed() {
    Attempt attempt = requireNonNull(last);
    warnings.addAll(attempt.warnings());
    if (attempt.context().isAborted()) {
      return outcome(Status.ABORTED, null);
    }
    fire(step.definition().onSuccess(), "success", attempt.context());
    return new Outcome(outcome(Status.SUCCEEDED, null).result(), attempt.unsavedState());
  }

  Outcome fail(Throwable cause) {
    Context context = context();
    context.failedWith(cause);
    if (reason.isEmpty()) {
      reason = "its inputs or outputs cannot be read";
    }
    if (!supervisor.isCancelled()) {
      fire(step.definition().onFailure(), "failure", context);
    }
    return outcome(Status.FAILED, Failures.of(cause, run.secrets()));
  }

  /** Ends the step without calling it. */
  Outcome skip(Status status, String why) {
    reason = why;
    tries = 0;
    return outcome(status, null);
  }

  Outcome current(Decision decision) {
    reason = decision.reason();
    warnings.addAll(decision.warnings());
    return current();
  }

  private Outcome current() {
    return outcome(Status.CURRENT, null);
  }

  private void fire(List<Hook> hooks, String kind, Context context) {
    for (Hook hook : run.firesHooksOf(step) ? hooks : List.<Hook>of()) {
      TransformLog.during(
          context::log,
          () -> {
            try {
              hook.run(context);
            } catch (Exception | AssertionError | LinkageError e) {
              warnings.add("a " + kind + " hook threw " + e);
            }
            return hook;
          });
    }
  }

  private Context context() {
    return last == null ? new Context(step, run, Decision.Scope.SNAPSHOT) : last.context();
  }

  private Outcome outcome(Status status, @Nullable Failure failure) {
    List<OutputResult> outputs = pieces.outputsWith(last == null ? List.of() : last.committed());
    if (status == Status.CURRENT) {
      outputs =
          step.definition().datasets().stream()
              .map(run.pins()::state)
              .filter(DatasetState::exists)
              .map(dataset -> new OutputResult(dataset.name(), dataset.version(), 0, null))
              .toList();
    }
    Secrets secrets = run.secrets();
    List<CheckResult> checks =
        pieces
            .checksWith(last == null ? List.of() : last.checks(status == Status.SUCCEEDED))
            .stream()
            .map(
                check ->
                    new CheckResult(
                        check.name(),
                        check.target(),
                        check.action(),
                        check.violations(),
                        secrets.mask(check.message())))
            .toList();
    return new Outcome(
        new TransformResult(
            step.pipeline(),
            step.name(),
            step.engine().name(),
            status,
            last != null
                && (last.context().scope() == Decision.Scope.INCREMENTAL
                    || last.patching().maintainsAll()),
            secrets.mask(last == null ? reason : last.patching().explain(reason)),
            started,
            Duration.between(started, Instant.now()),
            tries,
            outputs,
            checks,
            warnings.stream().map(secrets::mask).toList(),
            failure),
        Optional.empty());
  }
}
