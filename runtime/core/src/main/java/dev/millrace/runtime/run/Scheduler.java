package dev.millrace.runtime.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.decide.Decision;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.plan.RunPlan;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.storage.Location;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the steps of a plan side by side, each as soon as what it needs is there. A failure stops
 * only what depends on it.
 */
public final class Scheduler {
  /** Why a step cannot run, and the status that this gives it. */
  private record Hold(Status status, String reason) {}

  private static final int FEWEST_THREADS = 8;

  private final RunContext run;
  private final Topology topology;
  private final Situations situations;
  private final Results results;
  private final Outcomes outcomes;
  private final Supervisor supervisor;
  private final ExecutorService threads;

  /**
   * Done when a step's readers can decide: it has ended or, if it runs on demand, everything before
   * it has.
   */
  private final Map<Step, CompletableFuture<Optional<Hold>>> settled = new ConcurrentHashMap<>();

  /** Done when a step's unstored results are there. */
  private final Map<Step, CompletableFuture<Optional<Hold>>> called = new ConcurrentHashMap<>();

  private Scheduler(RunContext run, List<Step> steps) {
    this.run = run;
    this.topology = new Topology(steps);
    this.situations = new Situations(run.pins(), topology, run.preview());
    this.results = new Results(topology, run.preview());
    this.outcomes = new Outcomes(run, topology, results);
    this.supervisor = new Supervisor(run.classLoader());
    this.threads =
        Executors.newFixedThreadPool(
            Math.max(FEWEST_THREADS, Runtime.getRuntime().availableProcessors()),
            work -> Threads.daemon("scheduler", run.classLoader(), work));
  }

  /**
   * Runs to the end. An interrupt cancels what is running, and is set again on return. {@code root}
   * is null when nothing is stored.
   *
   * @param steps those of the plan that are called
   * @param rest is given their results in order, does the work that follows, and gives all results
   */
  public static RunResult run(
      RunContext run,
      RunPlan plan,
      @Nullable Location root,
      List<Step> steps,
      UnaryOperator<List<TransformResult>> rest) {
    Instant started = Instant.now();
    String execution = ExecutionIds.next(started);
    run.events().emit(new RunEvent.RunStarted(execution, started, plan, root));
    Scheduler scheduler = new Scheduler(run, steps);
    List<TransformResult> ended = scheduler.runAll();
    if (scheduler.supervisor.isCancelled()) {
      Thread.currentThread().interrupt();
    }
    List<TransformResult> transforms = rest.apply(ended);
    RunResult result =
        new RunResult(
            execution,
            started,
            Duration.between(started, Instant.now()),
            transforms,
            steps.stream().flatMap(scheduler::rowsOf).toList());
    run.events().emit(new RunEvent.RunFinished(result));
    return result;
  }

  private List<TransformResult> runAll() {
    try {
      for (Step step : topology.steps()) {
        settled.put(
            step,
            after(step.upstream(), settled).thenComposeAsync(hold -> settle(step, hold), threads));
      }
      CompletableFuture<Optional<Hold>> all = after(topology.steps(), settled);
      try {
        all.get();
      } catch (InterruptedException e) {
        supervisor.cancel();
        all.join();
      } catch (ExecutionException e) {
        supervisor.cancel();
        return outcomes.close(step -> runner(step).fail(requireNonNull(e.getCause())).result());
      }
      return outcomes.close(
          step ->
              (supervisor.isCancelled()
                      ? runner(step).skip(Status.UPSTREAM_FAILED, "the run was cancelled")
                      : runner(step).skip(Status.CURRENT, Forecaster.NOT_NEEDED))
                  .result());
    } finally {
      threads.shutdown();
    }
  }

  private CompletableFuture<Optional<Hold>> settle(Step step, Optional<Hold> hold) {
    StepRunner runner = runner(step);
    Optional<Hold> failedBefore =
        hold.filter(found -> found.status().isFailure()).or(this::cancellation);
    if (failedBefore.isPresent()) {
      return CompletableFuture.completedFuture(hold(step, runner, failedBefore.get()));
    }
    if (topology.isOnDemand(step)) {
      return CompletableFuture.completedFuture(Optional.empty());
    }
    if (!topology.prerequisites(step).isEmpty() && runner.isRecorded()) {
      Optional<Decision> idle = idleDecision(step, runner);
      if (idle.isPresent()) {
        return CompletableFuture.completedFuture(end(step, runner, runner.current(idle.get())));
      }
    }
    return demandFor(step)
        .thenApplyAsync(
            missing ->
                runUnlessHeld(step, missing, run.preview() ? "preview" : Forecaster.STORES_NOTHING),
            threads);
  }

  /**
   * Finds out that a step is current before anything is run for it. An error is left for whichever
   * step reads what caused it.
   */
  private Optional<Decision> idleDecision(Step step, StepRunner runner) {
    try {
      return Optional.of(runner.decide(situations.of(step)))
          .filter(Decision.Current.class::isInstance);
    } catch (RuntimeException e) {
      return Optional.empty();
    }
  }

  /** Starts whatever has to be called before {@code reader} can be. */
  private synchronized CompletableFuture<Optional<Hold>> demandFor(Step reader) {
    for (Step step :
        topology.reach(
            reader,
            each ->
                topology.prerequisites(each).stream()
                    .filter(needed -> !called.containsKey(needed))
                    .toList())) {
      called.put(
          step,
          after(topology.prerequisites(step), called)
              .thenApplyAsync(
                  missing ->
                      topology.isOnDemand(step)
                          ? runUnlessHeld(
                              step,
                              missing,
                              run.preview() ? "preview" : Forecaster.neededBy(reader))
                          : missing.or(() -> recall(step)),
                  threads));
    }
    return after(topology.prerequisites(reader), called);
  }

  private Optional<Hold> runUnlessHeld(Step step, Optional<Hold> missing, String reason) {
    StepRunner runner = runner(step);
    Optional<Hold> hold = missing.or(this::cancellation);
    return hold.isPresent()
        ? hold(step, runner, hold.get())
        : end(step, runner, runner.run(reason));
  }

  private Optional<Hold> recall(Step step) {
    return runner(step)
        .recall()
        .map(
            cause ->
                new Hold(
                    Status.UPSTREAM_FAILED,
                    step.name()
                        + " could not give its unstored result: "
                        + run.secrets().mask(Failures.message(cause))));
  }

  private Optional<Hold> hold(Step step, StepRunner runner, Hold hold) {
    outcomes.end(step, runner, runner.skip(hold.status(), hold.reason()));
    called.putIfAbsent(step, CompletableFuture.completedFuture(Optional.of(hold)));
    return Optional.of(hold);
  }

  private Optional<Hold> end(Step step, StepRunner runner, StepRunner.Outcome outcome) {
    Status status = outcomes.end(step, runner, outcome);
    Optional<Hold> hold =
        status.isFailure()
            ? Optional.of(new Hold(Status.UPSTREAM_FAILED, step.name() + " failed"))
            : status == Status.ABORTED
                ? Optional.of(new Hold(Status.ABORTED, step.name() + " was aborted"))
                : Optional.empty();
    if (status != Status.CURRENT) {
      called.putIfAbsent(step, CompletableFuture.completedFuture(hold));
      if (topology.isAwaited(step)) {
        run.pins().releaseSources();
      }
    }
    return hold;
  }

  private Optional<Hold> cancellation() {
    return supervisor.isCancelled()
        ? Optional.of(new Hold(Status.UPSTREAM_FAILED, "the run was cancelled"))
        : Optional.empty();
  }

  /** Done when all of the steps are, with the gravest of their holds. */
  private static CompletableFuture<Optional<Hold>> after(
      List<Step> steps, Map<Step, CompletableFuture<Optional<Hold>>> futures) {
    List<CompletableFuture<Optional<Hold>>> awaited =
        steps.stream().map(step -> requireNonNull(futures.get(step))).toList();
    return CompletableFuture.allOf(awaited.toArray(CompletableFuture<?>[]::new))
        .thenApply(
            unused ->
                awaited.stream()
                    .flatMap(each -> each.join().stream())
                    .max(Comparator.comparing(Hold::status)));
  }

  private StepRunner runner(Step step) {
    return new StepRunner(step, run, situations, results, supervisor);
  }

  private Stream<RunResult.Rows> rowsOf(Step step) {
    Stream<RunResult.Rows> wouldBeStored =
        step.definition().datasets().stream()
            .filter(dataset -> run.preview())
            .flatMap(
                dataset ->
                    run.pins().state(dataset).readable().stream()
                        .map(
                            table ->
                                new RunResult.Rows(
                                    dataset.alias(),
                                    true,
                                    true,
                                    (MemorySource) table.read(dataset.alias()))));
    return Stream.concat(wouldBeStored, results.finals(step).stream());
  }
}
