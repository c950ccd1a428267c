package dev.millrace.runtime.run;

import dev.millrace.api.Check;
import dev.millrace.api.CheckSpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.plan.Plan;
import dev.millrace.runtime.check.CheckResult;
import dev.millrace.runtime.check.Checker;
import dev.millrace.runtime.check.Verdicts;
import dev.millrace.runtime.event.Failure;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.plan.Binding;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.plan.StoredColumns;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Judges checks on the rows that are stored, and on the inputs as they are. It builds nothing. */
public final class StoredChecks {
  private final RunContext run;
  private final Step step;
  private final Situations situations;
  private final StepEngine engine;
  private final Verdicts verdicts = new Verdicts();
  private final List<String> warnings = new ArrayList<>();

  private StoredChecks(RunContext run, Step step, Situations situations) {
    this.run = run;
    this.step = step;
    this.situations = situations;
    this.engine = new StepEngine(step, run);
  }

  /** A transform fails if one of its checks does. Those that have no check are left out. */
  public static RunResult judge(RunContext run, List<Step> steps) {
    Instant started = Instant.now();
    Situations situations = new Situations(run.pins(), new Topology(steps), false);
    List<TransformResult> results =
        steps.stream()
            .filter(step -> !step.definition().checks().isEmpty())
            .map(step -> new StoredChecks(run, step, situations).judge())
            .toList();
    return new RunResult(
        ExecutionIds.next(started),
        started,
        Duration.between(started, Instant.now()),
        results,
        List.of());
  }

  private TransformResult judge() {
    Instant started = Instant.now();
    Failure failure = null;
    try {
      for (CheckSpec spec :
          step.definition().checks().stream()
              .map(each -> new CheckSpec(each.side(), each.target(), List.of()))
              .distinct()
              .toList()) {
        judge(spec.side(), spec.target());
      }
      verdicts.throwIfFailed();
    } catch (RuntimeException e) {
      failure = Failures.of(e, run.secrets());
    }
    // A stored row that a check would take out is still there.
    List<CheckResult> checks =
        verdicts.results().stream()
            .map(
                check ->
                    new CheckResult(
                        check.name(),
                        check.target(),
                        check.action().removesRows() ? Check.Action.WARN : check.action(),
                        check.violations(),
                        run.secrets().mask(check.message())))
            .toList();
    return new TransformResult(
        step.pipeline(),
        step.name(),
        step.engine().name(),
        failure == null ? Status.SUCCEEDED : Status.FAILED,
        false,
        "its checks were judged",
        started,
        Duration.between(started, Instant.now()),
        1,
        List.of(),
        checks,
        warnings,
        failure);
  }

  private void judge(CheckSpec.Side side, String target) {
    Optional<Frame> rows = side == CheckSpec.Side.INPUT ? input(target) : output(target);
    if (rows.isEmpty()) {
      warnings.add("'" + target + "' is not stored, so only a run judges its checks.");
      return;
    }
    new Checker(step.definition(), side, target, name -> input(name).orElseThrow(), verdicts)
        .only(
            check ->
                !(check.rule() instanceof Check.Reference reference)
                    || input(reference.input()).isPresent())
        .judgeWhole(rows.get());
  }

  private Optional<Frame> input(String name) {
    return Optional.ofNullable(step.inputs().get(name))
        .filter(binding -> !(binding instanceof Binding.FromResult))
        .map(binding -> engine.frame(name, new Plan.Scan(situations.pin(step, binding).all())));
  }

  private Optional<Frame> output(String name) {
    return step.definition().outputs().stream()
        .filter(output -> output.name().equals(name))
        .findFirst()
        .map(OutputSpec::store)
        .map(
            store ->
                StoredColumns.asGiven(
                    store,
                    engine.frame(
                        name,
                        new Plan.Scan(
                            situations
                                .pin(step, new Binding.FromDataset(store.dataset()))
                                .all()))));
  }
}
