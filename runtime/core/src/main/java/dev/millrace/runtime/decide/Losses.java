package dev.millrace.runtime.decide;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.IncrementalSpec;
import dev.millrace.api.WriteMode;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.InputPosition;
import dev.millrace.runtime.store.Provenance;
import dev.millrace.runtime.store.Role;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether a transform's datasets are rebuildable, judged against the inputs as they are now. Each
 * answer names what a rebuild would lose.
 */
record Losses(Situation situation, @Nullable Build last) {

  /** The rows that cannot be had again, if there are any. */
  Optional<String> irreplaceable() {
    return foreign()
        .map(dataset -> "someone else's rows in '" + dataset + "'")
        .or(() -> own(true))
        .or(this::ofOtherBuilds);
  }

  /** Outputs that were built apart, as by two transforms that are now one, each have a past. */
  private Optional<String> ofOtherBuilds() {
    return situation.outputs().stream()
        .filter(Situation.Output::isBuilt)
        .map(output -> requireNonNull(output.state().build()))
        .filter(build -> last != null && !build.id().equals(last.id()))
        .flatMap(build -> new Losses(situation, build).own(true).stream())
        .findFirst();
  }

  /** A dataset that is built upon, and has rows that no build of this transform left there. */
  Optional<DatasetName> foreign() {
    return situation.outputs().stream()
        .filter(
            output ->
                situation.isIncremental()
                    || output.appends()
                    || output.mode().isKeyed()
                    || wasAccumulated(output))
        .flatMap(
            output -> Stream.concat(Stream.of(output.name()), output.store().changeLog().stream()))
        .map(situation::dataset)
        .filter(state -> state.latestRecord() == null ? state.hasRows() : !state.isIntact())
        .filter(state -> state.build() == null || state.build().accumulates() || isKeyed())
        .map(DatasetState::name)
        .findFirst();
  }

  /** Whether an output's last build kept its earlier rows. */
  boolean wasAccumulated(Situation.Output output) {
    Role role = output.role();
    Build build = output.state().build();
    return build != null
        && build.accumulates()
        && output.isBuilt()
        && (role.mode() != WriteMode.OVERWRITE || role.appended() || wasIncremental(build));
  }

  /** What has shaped the rows, so that a rebuild would give them other values. */
  Optional<String> timeBound() {
    if (last == null) {
      return Optional.empty();
    }
    return Optional.ofNullable(last.provenance().timeBound())
        .or(
            () ->
                situation.inputs().stream()
                    .filter(
                        input ->
                            situation.resumesInputs()
                                && !input.drives()
                                && situation.hasNews(last, input))
                    .map(input -> input.alias() + ", which has changed since")
                    .findFirst());
  }

  /** What the next build must remember, because the inputs will no longer tell. */
  Provenance goingOn(boolean repeats) {
    Provenance next =
        new Provenance(
            null,
            timeBound().orElse(null),
            null,
            repeats && last != null && last.provenance().erased());
    // A file that is gone stays on the list of a transform that resumes, and may yet come back.
    next =
        next.holding(
            foreign()
                .map(dataset -> "someone else's rows in '" + dataset + "'")
                .or(() -> own(!situation.resumesInputs()))
                .orElse(null));
    for (Situation.Output output : situation.outputs()) {
      if (last != null && !repeats && output.appends() && !situation.resumesInputs()) {
        next = next.holding("the rows that earlier runs appended to '" + output.name() + "'");
      }
      if (last != null && !repeats && situation.isIncremental() && dependsOnBatches(output)) {
        next = next.shapedBy("the order of batches");
      }
    }
    return starting(situation, next);
  }

  /** Adds what holds for any build of the transform. */
  static Provenance starting(Situation situation, Provenance provenance) {
    Provenance next = provenance.shapedBy(situation.step().usesClock() ? "the clock" : null);
    for (Situation.Output output : situation.outputs()) {
      if (output.mode() == WriteMode.HISTORY && output.store().keys().orderBy() == null) {
        next =
            next.holding("the versions in '" + output.name() + "', which are dated by their runs");
      }
    }
    return next;
  }

  private boolean dependsOnBatches(Situation.Output output) {
    return situation.transform().incremental().filter(IncrementalSpec::perBatch).isPresent()
        || situation.step().collectsRows()
        || (output.mode() == WriteMode.MERGE && output.store().keys().orderBy() == null);
  }

  private Optional<String> own(boolean countsGoneFiles) {
    if (last == null || !(last.accumulates() || isKeyed())) {
      return Optional.empty();
    }
    if (last.provenance().irreplaceable() != null) {
      return Optional.of(last.provenance().irreplaceable());
    }
    boolean resumed = wasIncremental(last) && !drivers(last).isEmpty();
    if (!resumed && !last.state().isEmpty()) {
      return Optional.of("rows that were fetched under a cursor");
    }
    return ofInputs(last, countsGoneFiles)
        .or(
            () ->
                Optional.of("rows whose origin its last build did not record")
                    .filter(rows -> last.accumulates() && !last.recipe().isKnown())
                    .filter(
                        rows ->
                            !situation.resumesInputs()
                                || isKeyed()
                                || (situation.allowsRetention() && readsTable())));
  }

  /** The rows that a build has made of its inputs, and that they no longer hold. */
  Optional<String> ofInputs(Build build, boolean countsGoneFiles) {
    List<String> sources = sources(build);
    if (sources.isEmpty()) {
      return Optional.of("rows that no input holds");
    }
    // Elsewhere, what a table loses is meant to go from its readers too.
    boolean keepsLostRows =
        !wasIncremental(build)
            || drivers(build).isEmpty()
            || isKeyed()
            || situation.allowsRetention()
            || situation.inputs().stream().anyMatch(Situation.Input::takesChanges);
    for (String alias : sources) {
      if (build.inputs().get(alias) instanceof InputPosition.Cursor) {
        return Optional.of("rows that " + alias + " may no longer have");
      }
      Optional<Change> change = changeOf(build, alias);
      List<String> files =
          change.map(countsGoneFiles ? Change::lostFiles : Change::altered).orElse(List.of());
      if (!files.isEmpty()) {
        return Optional.of(
            "the rows of " + Change.name(files) + ", which " + alias + " no longer has");
      }
      if (change.map(found -> found.kind() == Change.Kind.REPLACED).orElse(true)
          && (keepsLostRows || !(build.inputs().get(alias) instanceof InputPosition.Table))) {
        return Optional.of("rows that " + alias + " may no longer have");
      }
    }
    return Optional.empty();
  }

  /** None if the input is no longer read. */
  Optional<Change> changeOf(Build build, String alias) {
    return situation.inputs().stream()
        .filter(input -> situation.aliasIn(build, input).filter(alias::equals).isPresent())
        .findFirst()
        .map(input -> situation.since(build, input).change());
  }

  /** The aliases that a build's rows came from, which look-ups only shape. */
  List<String> sources(Build build) {
    return drivers(build).isEmpty() ? List.copyOf(build.inputs().keySet()) : drivers(build);
  }

  /** The aliases that a build read other than as a snapshot. */
  List<String> drivers(Build build) {
    Set<String> snapshots =
        (build.recipe().isKnown() ? build.recipe() : situation.recipe()).snapshots();
    return build.inputs().keySet().stream()
        .filter(alias -> !snapshots.contains(alias))
        .sorted()
        .toList();
  }

  private boolean wasIncremental(Build build) {
    return build.recipe().semanticVersion() != null
        && (build.recipe().isKnown() || situation.isIncremental());
  }

  private boolean isKeyed() {
    return situation.outputs().stream()
        .anyMatch(
            output ->
                output.state().hasRows()
                    && Stream.of(output.mode(), output.role().mode())
                        .anyMatch(mode -> mode != null && mode.isKeyed()));
  }

  private boolean readsTable() {
    return situation.drivingInputs().stream()
        .anyMatch(input -> input.pinned() instanceof TableInput);
  }
}
