package dev.millrace.runtime.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.DataException;
import dev.millrace.runtime.decide.SavedState;
import dev.millrace.runtime.event.Failure;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.plan.Binding;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.store.NamedStates;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How each step of a run ended. A step whose plan is only evaluated by its reader is not told as
 * finished until that reader has ended, so that an error in it is reported as its own.
 */
final class Outcomes {
  private final RunContext run;
  private final Topology topology;
  private final Results results;
  private final Map<Step, TransformResult> finished = new HashMap<>();
  private final Map<Step, StepRunner> unconfirmed = new HashMap<>();
  private final Map<Step, TransformResult> provisional = new HashMap<>();
  private final Map<Step, SavedState> unsavedStates = new LinkedHashMap<>();

  Outcomes(RunContext run, Topology topology, Results results) {
    this.run = run;
    this.topology = topology;
    this.results = results;
  }

  /** Records how a step ended, and returns its status. */
  Status end(Step step, StepRunner runner, StepRunner.Outcome outcome) {
    TransformResult result = outcome.result();
    if (result.status() == Status.SUCCEEDED && !results.deferred(step).isEmpty()) {
      synchronized (this) {
        unconfirmed.put(step, runner);
        provisional.put(step, result);
      }
      return Status.SUCCEEDED;
    }
    List<Step> evaluated =
        result.tries() == 0 ? List.of() : topology.reach(step, this::unconfirmedInputs);
    Failure failure = result.failure();
    Step culprit =
        failure == null
            ? null
            : evaluated.stream()
                .filter(earlier -> failsAlike(earlier, failure.cause()))
                .findFirst()
                .orElse(null);
    synchronized (this) {
      Set<Step> heldUp =
          culprit == null ? Set.of() : Set.copyOf(topology.reach(culprit, topology::readers));
      for (Step earlier : evaluated) {
        StepRunner its = unconfirmed.remove(earlier);
        if (its != null) {
          finish(
              earlier,
              earlier == culprit
                  ? its.fail(requireNonNull(failure).cause()).result()
                  : heldUp.contains(earlier)
                      ? heldUpBy(its, requireNonNull(culprit))
                      : requireNonNull(provisional.get(earlier)));
        }
      }
      outcome.unsavedState().ifPresent(state -> unsavedStates.put(step, state));
      finish(step, culprit == null ? result : heldUpBy(runner, culprit));
      return requireNonNull(finished.get(step)).status();
    }
  }

  private static TransformResult heldUpBy(StepRunner runner, Step culprit) {
    return runner.skip(Status.UPSTREAM_FAILED, culprit.name() + " failed").result();
  }

  private synchronized List<Step> unconfirmedInputs(Step step) {
    return Topology.resultsReadBy(step).stream()
        .map(Binding.FromResult::step)
        .filter(unconfirmed::containsKey)
        .toList();
  }

  /** Whether evaluating the step's plans alone meets the error that its reader met. */
  private boolean failsAlike(Step step, Throwable error) {
    if (!(error instanceof DataException) && error.getClass() != MillraceException.class) {
      return false;
    }
    StepEngine engine = new StepEngine(step, run);
    try {
      return engine
          .engine()
          .within(
              step.name(),
              () -> {
                results.deferred(step).forEach(engine::exhaust);
                return false;
              });
    } catch (Exception e) {
      return (e instanceof DataException found && error instanceof DataException met)
          ? found.kind() == met.kind()
          : Objects.equals(e.getMessage(), error.getMessage());
    }
  }

  private void finish(Step step, TransformResult result) {
    finished.put(step, result);
    saveStates();
    run.events().emit(new RunEvent.TransformFinished(step, requireNonNull(finished.get(step))));
  }

  /**
   * A transform with no dataset has no commit, so its state waits for all readers of its values.
   */
  private void saveStates() {
    for (Step step : List.copyOf(unsavedStates.keySet())) {
      if (!run.preview()
          && Stream.concat(Stream.of(step), topology.reach(step, topology::readers).stream())
              .allMatch(this::hasPassedOnItsRows)) {
        try {
          run.checkLock().run();
          SavedState state = requireNonNull(unsavedStates.remove(step));
          NamedStates files = new NamedStates(run.warehouse().store());
          String name = NamedStates.nameOf(step.pipeline(), step.name());
          files.write(name, state.values());
          Optional.ofNullable(state.file())
              .filter(claimed -> !claimed.equals(name))
              .ifPresent(files::delete);
        } catch (MillraceException e) {
          unsavedStates.remove(step);
          finished.computeIfPresent(
              step, (unused, result) -> result.failedWith(Failures.of(e, run.secrets())));
        }
      }
    }
  }

  private boolean hasPassedOnItsRows(Step step) {
    TransformResult result = finished.get(step);
    return result != null && result.status() == Status.SUCCEEDED && !step.hasReadersLeftOut();
  }

  /**
   * Ends the steps that nothing asked for or evaluated, and gives every result in the plan's order.
   */
  synchronized List<TransformResult> close(Function<Step, TransformResult> unasked) {
    for (Step step : topology.steps()) {
      if (!finished.containsKey(step)) {
        finish(step, provisional.containsKey(step) ? provisional.get(step) : unasked.apply(step));
      }
    }
    unsavedStates.keySet().stream()
        .filter(step -> !run.preview())
        .forEach(
            step ->
                run.events()
                    .emit(
                        new RunEvent.Notice(
                            "The state of "
                                + step.name()
                                + " was not kept, because not every transform that reads its result has run and succeeded.")));
    return topology.steps().stream().map(step -> requireNonNull(finished.get(step))).toList();
  }
}
