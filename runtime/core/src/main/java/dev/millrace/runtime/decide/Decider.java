package dev.millrace.runtime.decide;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.WriteMode;
import dev.millrace.runtime.maintain.Maintenance;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.Provenance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides about a transform that stores something. It only reads the situation.
 *
 * <p>There is one rule: what conflicts with the last build is rebuilt if that loses nothing, and
 * otherwise stops until the user names a way on.
 */
public final class Decider {

  private final Situation situation;
  private final Request request;
  private final OpenBatches batches;
  private final boolean keepsBatches;
  private final @Nullable Build last;
  private final Losses losses;
  private final List<String> warnings = new ArrayList<>();

  private Decider(Situation situation, Request asked) {
    this.situation = situation;
    this.request = situation.step().isNamed() ? asked : asked.unnamed();
    Build finished = situation.lastBuild().orElse(null);
    this.batches = new OpenBatches(situation, new Losses(situation, finished));
    // Batches that are kept count as a build that has read what they were made from.
    Optional<Build> kept =
        batches
            .irreplaceable()
            .filter(open -> request.accepts() || batches.areSpent(open))
            .map(
                open ->
                    open.at(Build.Stage.RESUMABLE)
                        .with(open.provenance().holding("the batches of a run that failed")));
    this.keepsBatches = kept.isPresent();
    this.last = kept.orElse(finished);
    this.losses = new Losses(situation, last);
  }

  public static Decision decide(Situation situation, Request request) {
    return MaintenanceChoice.refine(new Decider(situation, request).decide(), situation);
  }

  /** The stop for a handle that chooses to append, which no decision could know beforehand. */
  public static Optional<Decision> stopBeforeAppending(
      Situation situation, Decision.Run run, DatasetName output) {
    Build from = run.from();
    if (from == null
        || situation.isIncremental()
        || run.effect(output, WriteMode.APPEND) != Effect.APPEND) {
      return Optional.empty();
    }
    Decider decider = new Decider(situation, run.request());
    return Conflicts.inAppend(
            situation, from, output, Reasons.repetition(situation, decider.request).isPresent())
        .map(conflict -> decider.stop(conflict.cause() + ". " + conflict.advice(), false));
  }

  private Decision decide() {
    if (request.fullRefresh() && (situation.step().isNamed() || mayRefreshUnasked())) {
      return rebuild("full refresh");
    }
    List<Conflict> conflicts = conflicts();
    if (conflicts.isEmpty()
        || (request.accepts() && conflicts.stream().allMatch(Conflict::isKeepable))) {
      return goOn(conflicts);
    }
    Conflict first =
        conflicts.stream()
            .min(Comparator.comparing(each -> each.kind() != Conflict.Kind.STOPS))
            .orElseThrow();
    Optional<String> objection =
        first.kind() == Conflict.Kind.STOPS ? Optional.of("") : objectionToRebuild(conflicts);
    if (objection.isEmpty() && request.release() == null) {
      return rebuild(first.cause());
    }
    Conflict blocking =
        conflicts.stream().filter(each -> !each.isKeepable()).findFirst().orElse(null);
    String others =
        blocking == null || blocking.equals(first)
            ? ""
            : " Also, " + blocking.cause() + ". " + blocking.advice();
    return stop(
        (first.cause() + objection.orElse("") + ". " + first.advice().strip()).strip()
            + others.stripTrailing(),
        blocking == null);
  }

  private boolean mayRefreshUnasked() {
    if (!situation.accumulates()
        || (last == null && losses.foreign().isEmpty() && batches.irreplaceable().isEmpty())) {
      return false;
    }
    Optional<String> loss =
        losses
            .irreplaceable()
            .or(() -> batches.irreplaceable().map(open -> "the batches of a run that failed"))
            .or(
                () ->
                    Optional.of("the rows that it has appended")
                        .filter(rows -> !situation.isIncremental() && situation.appends()));
    loss.ifPresent(
        rows ->
            warnings.add(
                "not refreshed, since that would lose %s. If that is meant:\n  %s"
                    .formatted(
                        rows,
                        WayOn.FULL_REFRESH.offer(request.command(), situation.step().name()))));
    return loss.isEmpty();
  }

  private List<Conflict> conflicts() {
    List<Conflict> conflicts = new ArrayList<>();
    batches.conflict().ifPresent(conflicts::add);
    losses
        .foreign()
        .map(situation::dataset)
        .flatMap(this::conflictWithStranger)
        .ifPresent(conflicts::add);
    if (last == null) {
      return conflicts;
    }
    if (last.accumulates()
        || (!situation.isIncremental()
            && !situation.outputs().stream().anyMatch(Situation.Output::isKeyed))) {
      conflicts.addAll(
          Conflicts.find(
              situation, losses, last, Reasons.repetition(situation, request).isPresent()));
    } else if (losses.irreplaceable().isEmpty()
        || (situation.isIncremental()
            && !situation.outputs().stream().allMatch(Situation.Output::isKeyed))) {
      conflicts.add(Conflict.rebuilds("its last build kept no earlier rows"));
    }
    return conflicts;
  }

  /** A keyed output that reads whole inputs takes over a table that no build has written. */
  private Optional<Conflict> conflictWithStranger(DatasetState dataset) {
    if (dataset.latestRecord() != null) {
      return Optional.of(
          new Conflict(
              Conflict.Kind.STOPS,
              "'" + dataset.name() + "' was changed by someone else",
              "",
              true));
    }
    return Optional.of(
            new Conflict(
                Conflict.Kind.STOPS,
                "'" + dataset.name() + "' has rows but no readable build record",
                "If it had one, put back its _millrace folder, since any other way on reads the inputs from their start.",
                true))
        .filter(conflict -> situation.isIncremental() || situation.appends());
  }

  private Optional<String> objectionToRebuild(List<Conflict> conflicts) {
    Build from = requireNonNull(last);
    boolean isNewCode = conflicts.stream().allMatch(each -> each.kind() == Conflict.Kind.NEW_CODE);
    return losses
        .irreplaceable()
        .map(rows -> ", and a rebuild would lose " + rows)
        .or(
            () ->
                losses
                    .timeBound()
                    .filter(cause -> isNewCode)
                    .map(
                        cause -> ", and a rebuild would rewrite rows that were shaped by " + cause))
        .or(
            () ->
                Optional.of(", and its last build did not record what shaped its rows")
                    .filter(text -> isNewCode && !from.recipe().isKnown()))
        .or(
            () ->
                situation
                    .transform()
                    .incremental()
                    .filter(
                        spec ->
                            spec.requireIncremental()
                                && Objects.equals(
                                    from.recipe().semanticVersion(), spec.semanticVersion()))
                    .map(spec -> ", and it is marked requireIncremental"));
  }

  private Decision goOn(List<Conflict> accepted) {
    if (request.release() != null
        && (last == null
            || !last.accumulates()
            || new Reasons(situation, request, last).unfinished().isPresent())) {
      return new Decision.Stop("it has no finished build to add rows to. Run it first.", List.of());
    }
    if (last == null) {
      return run(Decision.Scope.SNAPSHOT, "first build", false);
    }
    // Keyed outputs take over the rows of a load that came from elsewhere.
    boolean takesOver = situation.isIncremental() && !last.accumulates() && accepted.isEmpty();
    Decision.Scope scope =
        situation.isIncremental() && !takesOver
            ? Decision.Scope.INCREMENTAL
            : Decision.Scope.SNAPSHOT;
    if (request.release() != null) {
      return run(scope, "rows are released from '" + request.release() + "'", false);
    }
    if (situation.isIncremental()
        && accepted.isEmpty()
        && !request.accepts()
        && Recipes.changesInputChecks(last.recipe(), situation)
        && objectionToRebuild(List.of(new Conflict(Conflict.Kind.NEW_CODE, "", "", true)))
            .isEmpty()) {
      return rebuild("the checks of its inputs changed");
    }
    Reasons reasons = new Reasons(situation, request, last);
    Optional<String> fresh = reasons.news();
    Optional<String> reason =
        Optional.ofNullable(request.restate())
            .map(rows -> "rows are restated where " + rows)
            .or(
                () ->
                    accepted.stream()
                        .findFirst()
                        .map(conflict -> "its rows are kept although " + conflict.cause()))
            .or(() -> fresh)
            .or(reasons::staleness);
    if (reason.isEmpty()) {
      return new Decision.Current(
          Recipes.changesCode(last, situation)
              ? "its inputs have nothing new"
              : "nothing has changed",
          warnings);
    }
    boolean repeats = fresh.isEmpty() && !takesOver;
    if (!request.accepts() && bringsBackErasedRows(last, repeats)) {
      return stop(
          "rows were deleted from it by hand, and it would read again the input that they came from. Take them out of that input first.",
          true);
    }
    return run(scope, reason.get(), repeats);
  }

  private boolean bringsBackErasedRows(Build from, boolean repeats) {
    return from.provenance().erased()
        && !situation.resumesInputs()
        && !(repeats
            && (situation.isIncremental()
                || !situation.outputs().stream().anyMatch(Situation.Output::isKeyed)))
        && situation.inputs().stream()
            .filter(input -> input.drives() || situation.drivingInputs().isEmpty())
            .anyMatch(input -> situation.since(from, input).overlaps());
  }

  private Decision run(Decision.Scope scope, String reason, boolean repeats) {
    Set<DatasetName> cleared =
        situation.datasets().stream()
            .filter(dataset -> isUnused(dataset) || situation.belongsToAnotherHistory(dataset))
            .map(DatasetState::name)
            .collect(Collectors.toSet());
    Set<DatasetName> satisfied =
        situation.outputs().stream()
            .filter(output -> repeats && output.isBuilt())
            .map(Situation.Output::name)
            .collect(Collectors.toSet());
    return new Decision.Run(
        scope,
        reason,
        request,
        last,
        cleared,
        satisfied,
        keepsBatches,
        situation.outputs().isEmpty() && situation.feedsAccumulated(),
        losses.goingOn(repeats),
        warnings,
        Maintenance.NONE);
  }

  private boolean isUnused(DatasetState dataset) {
    return last == null
        && !dataset.hasRows()
        && (dataset.open() == null || dataset.isUndisturbed())
        && (dataset.table() != null || situation.isIncremental());
  }

  private Decision rebuild(String reason) {
    return new Decision.Run(
        Decision.Scope.REBUILD,
        reason,
        request.unnamed(),
        null,
        situation.datasets().stream().map(DatasetState::name).collect(Collectors.toSet()),
        Set.of(),
        false,
        false,
        Losses.starting(situation, Provenance.PLAIN),
        warnings,
        Maintenance.NONE);
  }

  private Decision stop(String cause, boolean isKeepable) {
    return Decision.Stop.offering(
        cause,
        isKeepable ? List.of(WayOn.values()) : List.of(WayOn.FULL_REFRESH),
        situation.step(),
        request);
  }
}
