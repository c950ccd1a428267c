package dev.millrace.runtime.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.OutputSpec;
import dev.millrace.runtime.maintain.Evaluation;
import dev.millrace.runtime.maintain.HelperData;
import dev.millrace.runtime.maintain.Maintenance;
import dev.millrace.runtime.maintain.MustRebuild;
import dev.millrace.runtime.maintain.Refresh;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.store.Warehouse;
import dev.millrace.runtime.write.Proposal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Carries out a decision's {@link Maintenance} in one attempt. */
final class Patching {
  private final Step step;
  private final Maintenance maintenance;
  private final Evaluation evaluation;
  private final Map<String, Refresh.Outcome> outcomes = new ConcurrentHashMap<>();
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private long started;

  Patching(Step step, Maintenance maintenance, StepEngine engine) {
    this.step = step;
    this.maintenance = maintenance;
    this.evaluation = new Evaluation(engine.evaluator(), engine::retain);
  }

  /** What the transform gave, with patches in place of the rows that need not be computed. */
  Proposal addTo(Proposal given) {
    started = System.nanoTime();
    Map<String, Proposal.Rows> rows = new HashMap<>(given.rows());
    maintenance
        .outputs()
        .forEach(
            (name, refresh) -> {
              Proposal.Rows whole = requireNonNull(rows.get(name));
              Refresh.Outcome outcome = refresh.evaluate(whole.frame().plan(), evaluation);
              outcomes.put(name, outcome);
              if (outcome.patch() != null) {
                rows.put(name, whole.by(outcome.patch()));
              }
            });
    return given.with(rows);
  }

  /**
   * Replaces the outputs' helper data, after their commit. Failing to costs the next run a rebuild.
   */
  void record(String build, Warehouse warehouse) {
    Duration time = Duration.ofNanos(System.nanoTime() - started);
    for (OutputSpec output : step.definition().outputs()) {
      Refresh refresh = maintenance.outputs().get(output.name());
      try {
        if (refresh != null) {
          refresh.record(requireNonNull(outcomes.get(output.name())), build, time);
        } else if (output.store() != null) {
          new HelperData(warehouse, output.store().dataset()).discardTables();
        }
      } catch (MillraceException e) {
        warnings.add("its helper data was not replaced: " + e.getMessage());
      }
    }
  }

  List<String> warnings() {
    return warnings;
  }

  boolean maintainsAll() {
    return maintenance.maintains() && gaveUp().isEmpty();
  }

  /** The decision's reason, with that of giving up. */
  String explain(String reason) {
    return gaveUp().map(cause -> cause.addedTo(reason)).orElse(reason);
  }

  private Optional<MustRebuild> gaveUp() {
    return outcomes.values().stream()
        .flatMap(outcome -> Stream.ofNullable(outcome.gaveUp()))
        .findFirst();
  }
}
