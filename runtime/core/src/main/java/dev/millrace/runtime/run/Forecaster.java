package dev.millrace.runtime.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.plan.Plan;
import dev.millrace.runtime.decide.Decision;
import dev.millrace.runtime.decide.Effect;
import dev.millrace.runtime.decide.Situation;
import dev.millrace.runtime.decide.StateRules;
import dev.millrace.runtime.decide.WayOn;
import dev.millrace.runtime.plan.RunPlan;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.plan.StoredColumns;
import dev.millrace.runtime.run.Forecast.Action;
import dev.millrace.runtime.run.Forecast.Entry;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.write.Restatement;
import dev.millrace.runtime.write.SchemaGrowth;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Says what a run would do with each step, by the runner's own decisions. */
public final class Forecaster {
  static final String STORES_NOTHING = "it stores nothing, so it always runs";
  static final String NOT_NEEDED = "no transform that reads it has to run";

  private final Topology topology;
  private final PinnedData pins;
  private final Situations situations;
  private final Decisions decisions;
  private final Secrets secrets;
  private final Map<Step, Entry> entries = new HashMap<>();
  private final Set<DatasetName> pending;
  private final Set<Step> heldUp = new HashSet<>();
  private final Map<Step, Decision.Run> runs = new HashMap<>();
  private final Map<Step, Step> waitsFor = new HashMap<>();

  public Forecaster(List<Step> steps, PinnedData pins, StateRules states, Secrets secrets) {
    this.topology = new Topology(steps);
    this.situations = new Situations(pins, topology, false);
    this.pins = pins;
    this.decisions = new Decisions(topology, states, false);
    this.secrets = secrets;
    this.pending = pins.warehouse().pending();
    steps.forEach(this::look);
    for (int i = steps.size() - 1; i >= 0; i--) {
      lookOnDemand(steps.get(i));
    }
  }

  /** Whether a run may call the step. */
  public boolean isDue(Step step) {
    return entry(step).action() != Action.CURRENT;
  }

  /** The forecast, now that planning has learned the outputs' columns. */
  public Forecast over(RunPlan plan) {
    return new Forecast(
        plan,
        plan.steps().stream()
            .map(step -> withColumns(step, plan.outputs().getOrDefault(step, Map.of())))
            .toList());
  }

  private Entry withColumns(Step step, Map<String, Plan> plans) {
    Decision.Run run = runs.get(step);
    if (run == null) {
      return entry(step);
    }
    Map<DatasetName, Schema> written = new LinkedHashMap<>();
    List<OutputSpec> stored =
        step.definition().outputs().stream().filter(output -> output.store() != null).toList();
    try {
      for (OutputSpec output :
          stored.stream().filter(output -> plans.containsKey(output.name())).toList()) {
        StoreSpec store = requireNonNull(output.store());
        Schema columns = StoredColumns.of(store, requireNonNull(plans.get(output.name())).schema());
        Effect effect = run.effect(store.dataset(), Effect.declaredMode(step.definition(), store));
        written.put(
            store.dataset(),
            pins.state(store.dataset())
                .readable()
                .filter(table -> effect == Effect.APPEND || effect == Effect.REVISE)
                .map(table -> SchemaGrowth.of(store.dataset(), table, columns))
                .orElse(columns));
      }
      if (run.request().restate() != null && written.size() == stored.size()) {
        Restatement.requireFit(run.request().restate(), written);
      }
      return entry(step);
    } catch (SchemaException e) {
      return new Entry(
          step,
          Action.STOP,
          secrets.mask(String.valueOf(e.getMessage())),
          List.of(),
          List.of(WayOn.FULL_REFRESH));
    }
  }

  static String neededBy(Step reader) {
    return reader.name() + " needs its result";
  }

  private void look(Step step) {
    if (step.upstream().stream()
        .anyMatch(upstream -> heldUp.contains(upstream) || stops(upstream))) {
      heldUp.add(step);
    }
    step.upstream().stream()
        .map(
            upstream ->
                topology.isOnDemand(upstream) && !stops(upstream)
                    ? waitsFor.get(upstream)
                    : entry(upstream).action() == Action.CURRENT ? null : upstream)
        .filter(Objects::nonNull)
        .findFirst()
        .ifPresent(upstream -> waitsFor.put(step, upstream));
    if (!step.definition().datasets().isEmpty()) {
      entries.put(step, decide(step));
    } else {
      Decision decision = decisions.ofUnrecorded(step, STORES_NOTHING);
      if (decision instanceof Decision.Stop || !topology.isOnDemand(step)) {
        entries.put(step, heldUp.contains(step) ? after(step) : entry(step, decision));
      }
    }
  }

  private Entry decide(Step step) {
    if (!Collections.disjoint(pending, step.definition().datasets())) {
      return new Entry(
          step,
          Action.AFTER_UPSTREAM,
          "its last commit is still to be applied, and it is decided after that");
    }
    Optional<Entry> later = Optional.of(step).filter(waitsFor::containsKey).map(this::after);
    try {
      Situation situation = situations.of(step);
      Decision decision = decisions.of(step, situation);
      situation
          .readings()
          .resumed(decision)
          .forEach((alias, progress) -> pins.resume(step, alias, progress));
      Entry entry = entry(step, decision);
      boolean isCertain = entry.action() == Action.SNAPSHOT || entry.action() == Action.STOP;
      if (later.isPresent() && (!isCertain || heldUp.contains(step))) {
        return new Entry(
            step, Action.AFTER_UPSTREAM, later.get().reason(), entry.warnings(), List.of());
      }
      if (decision instanceof Decision.Run run) {
        runs.put(step, run);
      }
      return entry;
    } catch (MillraceException e) {
      return later.orElseGet(
          () -> new Entry(step, Action.STOP, secrets.mask(String.valueOf(e.getMessage()))));
    }
  }

  private boolean stops(Step step) {
    return entries.containsKey(step) && entry(step).action() == Action.STOP;
  }

  private Entry after(Step step) {
    return new Entry(
        step,
        Action.AFTER_UPSTREAM,
        "it is decided after " + requireNonNull(waitsFor.get(step)).name() + " has run");
  }

  private Entry entry(Step step, Decision decision) {
    Action action =
        decision instanceof Decision.Run run
            ? (run.isIncremental()
                ? Action.INCREMENTAL
                : run.maintenance().maintains() ? Action.MAINTAIN : Action.SNAPSHOT)
            : decision instanceof Decision.Stop ? Action.STOP : Action.CURRENT;
    return new Entry(
        step,
        action,
        secrets.mask(decision.reason()),
        decision.warnings().stream().map(secrets::mask).toList(),
        decision instanceof Decision.Stop stop ? stop.waysOn() : List.of());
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
                          neededBy(reader.step())))
              .orElse(new Entry(step, Action.CURRENT, NOT_NEEDED)));
    }
  }

  private Entry entry(Step step) {
    return requireNonNull(entries.get(step));
  }
}
