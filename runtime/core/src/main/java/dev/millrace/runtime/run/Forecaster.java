package dev.millrace.runtime.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.runtime.decide.Decision;
import dev.millrace.runtime.decide.Situation;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.run.Forecast.Action;
import dev.millrace.runtime.run.Forecast.Entry;
import dev.millrace.runtime.secret.Secrets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Says what a run would do with each step, by the runner's own decisions. */
public final class Forecaster {
  static final String STORES_NOTHING = "it stores nothing, so it always runs";
  static final String NOT_NEEDED = "no transform that reads it has to run";

  private final Topology topology;
  private final Pins pins;
  private final Situations situations;
  private final Decisions decisions;
  private final Secrets secrets;
  private final Map<Step, Entry> entries = new HashMap<>();
  private final Map<Step, Step> waitsFor = new HashMap<>();

  private Forecaster(List<Step> steps, Pins pins, RunFlags options, Secrets secrets) {
    this.topology = new Topology(steps);
    this.situations = new Situations(pins, topology);
    this.pins = pins;
    this.decisions = new Decisions(topology, pins, options, false);
    this.secrets = secrets;
  }

  public static List<Entry> forecast(
      List<Step> steps, Pins pins, RunFlags options, Secrets secrets) {
    Forecaster forecaster = new Forecaster(steps, pins, options, secrets);
    steps.forEach(forecaster::look);
    for (int i = steps.size() - 1; i >= 0; i--) {
      forecaster.lookOnDemand(steps.get(i));
    }
    return steps.stream().map(forecaster::entry).toList();
  }

  static String neededBy(Step reader) {
    return reader.name() + " needs its result";
  }

  private void look(Step step) {
    step.upstream().stream()
        .map(
            upstream ->
                topology.isOnDemand(upstream)
                    ? waitsFor.get(upstream)
                    : entry(upstream).action() == Action.CURRENT ? null : upstream)
        .filter(Objects::nonNull)
        .findFirst()
        .ifPresent(upstream -> waitsFor.put(step, upstream));
    if (!topology.isOnDemand(step)) {
      entries.put(step, decide(step));
    } else if (decisions.ofUnrecorded(step, "") instanceof Decision.Stop stop) {
      entries.put(step, new Entry(step, Action.STOP, stop.reason(), List.of()));
    }
  }

  private Entry decide(Step step) {
    if (step.definition().datasets().isEmpty()) {
      return new Entry(step, Action.SNAPSHOT, STORES_NOTHING, List.of());
    }
    Step upstream = waitsFor.get(step);
    Entry later =
        upstream == null
            ? null
            : new Entry(
                step,
                Action.AFTER_UPSTREAM,
                "it is decided after " + upstream.name() + " has run",
                List.of());
    try {
      Situation situation = situations.of(step);
      Decision decision = decisions.of(step, situation);
      situation.resumed(decision).forEach((alias, progress) -> pins.resume(step, alias, progress));
      Action action =
          decision instanceof Decision.Run run
              ? (run.isIncremental() ? Action.INCREMENTAL : Action.SNAPSHOT)
              : decision instanceof Decision.Stop ? Action.STOP : Action.CURRENT;
      boolean certain = action == Action.SNAPSHOT || action == Action.STOP;
      return later == null || certain
          ? new Entry(step, action, decision.reason(), decision.warnings())
          : new Entry(step, later.action(), later.reason(), decision.warnings());
    } catch (MillraceException e) {
      return later == null
          ? new Entry(step, Action.STOP, secrets.mask(String.valueOf(e.getMessage())), List.of())
          : later;
    }
  }

  private void lookOnDemand(Step step) {
    if (topology.isOnDemand(step)) {
      entries.putIfAbsent(
          step,
          topology.readers(step).stream()
              .map(this::entry)
              .filter(reader -> reader.action() != Action.CURRENT)
              .min(Comparator.comparing(reader -> reader.action() == Action.AFTER_UPSTREAM))
              .map(
                  reader ->
                      new Entry(
                          step,
                          reader.action() == Action.AFTER_UPSTREAM
                              ? Action.AFTER_UPSTREAM
                              : Action.SNAPSHOT,
                          neededBy(reader.step()),
                          List.of()))
              .orElse(new Entry(step, Action.CURRENT, NOT_NEEDED, List.of())));
    }
  }

  private Entry entry(Step step) {
    return requireNonNull(entries.get(step));
  }
}
