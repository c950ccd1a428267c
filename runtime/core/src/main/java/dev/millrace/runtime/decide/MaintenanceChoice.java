package dev.millrace.runtime.decide;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.plan.Plan;
import dev.millrace.runtime.maintain.HelperData;
import dev.millrace.runtime.maintain.InputChange;
import dev.millrace.runtime.maintain.MaintainMode;
import dev.millrace.runtime.maintain.Maintenance;
import dev.millrace.runtime.maintain.MustRebuild;
import dev.millrace.runtime.maintain.Refresh;
import dev.millrace.runtime.plan.Binding;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.Provenance;
import dev.millrace.runtime.table.TableVersion;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Chooses between rebuilding a derived dataset and maintaining it. It starts no engine. */
final class MaintenanceChoice {
  /** Below this much input, a rebuild takes less time than the extra queries of maintenance. */
  private static final long LEAST_BYTES = 32L << 20;

  private static final double GREATEST_SHARE_CHANGED = 0.1;

  private static final String NEW_CODE = "its code, parameters or options changed";

  private final Situation situation;
  private final MaintainMode mode;
  private final Map<String, Plan.Scan> scans = new HashMap<>();

  private MaintenanceChoice(Situation situation, MaintainMode mode) {
    this.situation = situation;
    this.mode = mode;
  }

  /** The same decision, which maintains its outputs or says why not, where that is in question. */
  static Decision refine(Decision decision, Situation situation) {
    if (!(decision instanceof Decision.Run run)
        || run.request().maintain() == MaintainMode.NEVER
        || run.request().accepts()
        || run.request().release() != null
        || situation.accumulates()
        || situation.outputs().isEmpty()) {
      return decision;
    }
    try {
      return new MaintenanceChoice(situation, run.request().maintain()).choose(run);
    } catch (MillraceException unreadable) {
      // The rebuild reports it, as a failure of the transform.
      return run;
    }
  }

  private Decision.Run choose(Decision.Run run) {
    Build last = run.from();
    boolean isForNewInput =
        last != null
            && !last.accumulates()
            && !run.request().force()
            && !run.request().fullRefresh()
            && situation.newsSince(last).isPresent();
    boolean keepsEqualRows = isForNewInput && misfit(requireNonNull(last)).isEmpty();
    Map<String, Refresh> outputs = new HashMap<>();
    String reason = run.reason();
    try {
      if (mode == MaintainMode.ALWAYS || bytes() >= LEAST_BYTES) {
        addRebuilds(outputs);
        if (isForNewInput) {
          maintain(outputs, requireNonNull(last));
        }
      }
    } catch (MustRebuild cause) {
      reason = isForNewInput ? cause.addedTo(reason) : reason;
    }
    return run.maintaining(new Maintenance(Map.copyOf(outputs), keepsEqualRows), reason);
  }

  private long bytes() {
    return situation.inputs().stream().mapToLong(input -> input.pinned().bytes()).sum();
  }

  private void addRebuilds(Map<String, Refresh> outputs) {
    Step step = situation.step();
    situation
        .alwaysRuns()
        .ifPresent(
            reason -> {
              throw new MustRebuild(reason);
            });
    if (step.planKey().isEmpty()) {
      throw new MustRebuild(
          "its plan is not known before it runs, as with a native transform, a context or an action such as count()");
    }
    for (Situation.Input input : situation.inputs()) {
      if (!(input.pinned() instanceof TableInput || input.pinned() instanceof FileInput)) {
        throw new MustRebuild(input.alias() + " has no history of its rows");
      }
      scans.put(input.alias(), new Plan.Scan(input.pinned().all()));
    }
    Map<String, Plan> plans =
        step.plansOver(
                binding ->
                    requireNonNull(
                        scans.get(
                            binding instanceof Binding.FromSource source
                                ? source.alias()
                                : ((Binding.FromDataset) binding).dataset().alias())))
            .orElseThrow(
                () -> new MustRebuild("a check takes rows out, or an input has other columns"));
    for (OutputSpec output : situation.transform().outputs()) {
      if (output.store() != null) {
        HelperData helpers = new HelperData(situation.warehouse(), output.store().dataset());
        outputs.put(
            output.name(),
            Refresh.rebuilding(requireNonNull(plans.get(output.name())), helpers, mode));
      }
    }
  }

  /** Replaces all of the rebuilds, or none. */
  private void maintain(Map<String, Refresh> outputs, Build last) {
    Optional<String> problem =
        misfit(last)
            .or(() -> Optional.ofNullable(last.provenance().hiddenInput()))
            .or(
                () ->
                    Optional.of(NEW_CODE)
                        .filter(
                            unused ->
                                !situation
                                    .step()
                                    .planKey()
                                    .equals(Optional.ofNullable(last.recipe().plan()))));
    if (problem.isPresent()) {
      throw new MustRebuild(problem.get());
    }
    Map<Plan.Scan, InputChange> changes = changesSince(last);
    outputs.replaceAll((name, rebuild) -> rebuild.forHelpers());
    Map<String, Refresh> maintained = new HashMap<>();
    for (OutputSpec output : situation.transform().outputs()) {
      if (output.store() != null) {
        TableVersion table = situation.dataset(output.store().dataset()).readable().orElseThrow();
        Refresh.Since since =
            new Refresh.Since(
                last.id(), new Plan.Scan(table.read(output.name())), table.files().size(), changes);
        maintained.put(
            output.name(), requireNonNull(outputs.get(output.name())).maintaining(since));
      }
    }
    outputs.putAll(maintained);
  }

  private Map<Plan.Scan, InputChange> changesSince(Build last) {
    Map<Plan.Scan, InputChange> changes = new HashMap<>();
    for (Situation.Input input : situation.inputs()) {
      if (situation.hasNews(last, input)) {
        changes.put(
            requireNonNull(scans.get(input.alias())), situation.since(last, input).rowChange());
      }
    }
    long whole = scans.values().stream().mapToLong(scan -> scan.source().estimatedBytes()).sum();
    long changed = changes.values().stream().mapToLong(InputChange::bytes).sum();
    if (mode == MaintainMode.AUTO && (double) changed > GREATEST_SHARE_CHANGED * (double) whole) {
      throw new MustRebuild("more than a tenth of its input was written or removed");
    }
    return changes;
  }

  /** Why the stored rows may not be what today's code made of the inputs as they were. */
  private Optional<String> misfit(Build last) {
    if (!situation.step().buildKey().equals(last.recipe().key()) || situation.isRewired(last)) {
      return Optional.of(NEW_CODE);
    }
    for (Situation.Output output : situation.outputs()) {
      DatasetState state = output.state();
      boolean isOfLastBuild =
          state.exists()
              && state.open() == null
              && state.isIntact()
              && state.build() != null
              && state.build().id().equals(last.id())
              && last.provenance().reading(null).equals(Provenance.PLAIN);
      if (!isOfLastBuild || !output.role().equals(output.declared())) {
        return Optional.of("'" + output.name() + "' is not as its last build left it");
      }
    }
    return Optional.empty();
  }
}
