package dev.millrace.runtime.decide;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.FileMark;
import dev.millrace.runtime.store.InputPosition;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Batches that a run committed before it failed. The next run takes them back if it makes them
 * again, and otherwise asks whether to keep them.
 */
record OpenBatches(Situation situation, Losses losses) {

  /** An open build that has changed rows which cannot be made again. */
  Optional<Build> irreplaceable() {
    return open()
        .filter(OpenBatches::hasBatches)
        .map(OpenBatches::build)
        .filter(build -> !isRepeatable(build) && !hidesEarlierRows(build))
        .findFirst();
  }

  /**
   * Whether batches stay unasked, because all the input that they were made from has gone for good.
   */
  boolean areSpent(Build build) {
    List<String> sources = losses.sources(build);
    return !situation.step().usesState()
        && !sources.isEmpty()
        && isKeepable(build)
        && sources.stream()
            .allMatch(
                alias ->
                    !(build.inputs().get(alias) instanceof InputPosition.Unversioned)
                        && losses.changeOf(build, alias).isPresent())
        && (!situation.drivingInputs().isEmpty()
            || situation.inputs().stream()
                .noneMatch(input -> situation.since(build, input).overlaps()));
  }

  Optional<Conflict> conflict() {
    Optional<DatasetState> mixed =
        open().filter(state -> state.filesWithoutBatches().isEmpty()).findFirst();
    if (irreplaceable().map(this::areSpent).orElse(mixed.isEmpty())) {
      return Optional.empty();
    }
    DatasetState dataset = mixed.orElseGet(() -> open().findFirst().orElseThrow());
    String drop =
        dataset.exists()
            ? "To drop them, use 'dataset restore %s --version %s'."
                .formatted(WayOn.quote(dataset.name().alias()), dataset.readableVersion())
            : "";
    String cause = "its last run failed after it had committed batches to '" + dataset.name() + "'";
    return Optional.of(
        irreplaceable()
            .map(
                build ->
                    isKeepable(build)
                        ? new Conflict(
                            Conflict.Kind.STOPS,
                            cause + ", which it may or may not make again",
                            drop + " emit(frame, state) lets a run resume by itself.",
                            true)
                        : new Conflict(
                            Conflict.Kind.STOPS,
                            cause + ", and only some of their input is still there",
                            missing(build) + drop,
                            false))
            .orElse(
                new Conflict(
                    Conflict.Kind.STOPS,
                    cause + ", which can no longer be told from its other rows",
                    drop,
                    false)));
  }

  private String missing(Build build) {
    return losses
        .ofInputs(build, true)
        .map(rows -> "They hold " + rows + ". Put that back. ")
        .orElse("");
  }

  private Stream<DatasetState> open() {
    return situation.datasets().stream().filter(state -> state.open() != null);
  }

  private static Build build(DatasetState state) {
    return requireNonNull(state.open()).build();
  }

  private static boolean hasBatches(DatasetState state) {
    return state
        .filesWithoutBatches()
        .map(files -> state.changeTo(files, null) != null)
        .orElse(true);
  }

  /** Keeping the first batches of a rebuild would drop the rows that it had not come to. */
  private boolean hidesEarlierRows(Build build) {
    return build.stage() == Build.Stage.OPEN_REBUILDING
        && losses.last() != null
        && losses.irreplaceable().isPresent();
  }

  private boolean isRepeatable(Build build) {
    if (build.stage() == Build.Stage.OPEN_REPEATABLE) {
      return true;
    }
    if (!situation.resumesInputs() || build.recipe().semanticVersion() == null) {
      return losses.ofInputs(build, true).isEmpty();
    }
    // Files that earlier builds read have no part in the batches.
    return losses.drivers(build).stream().allMatch(alias -> holdsAll(build, alias));
  }

  private boolean holdsAll(Build build, String alias) {
    Optional<Change> change = losses.changeOf(build, alias);
    return build.inputs().get(alias) instanceof InputPosition.Files
        ? Collections.disjoint(
            newFiles(build, alias),
            change
                .map(found -> Set.copyOf(found.lostFiles()))
                .orElseGet(() -> newFiles(build, alias)))
        : !situation.allowsRetention()
            || change.filter(found -> found.kind() != Change.Kind.REPLACED).isPresent();
  }

  /** Whether none of the rows that the batches were made from would be read again. */
  private boolean isKeepable(Build build) {
    if (!situation.accumulates()) {
      return false;
    }
    // The outputs that a rebuild had not reached still have their earlier rows.
    if (build.stage() == Build.Stage.OPEN_REBUILDING && situation.outputs().size() > 1) {
      return false;
    }
    return situation.drivingInputs().stream()
        .allMatch(
            input -> {
              String alias = situation.aliasIn(build, input).orElse(null);
              PinnedInput.Progress progress = situation.since(build, input);
              if (alias == null || !situation.isIncremental()) {
                return !situation.hasNews(build, input) || !progress.overlaps();
              }
              return build.inputs().get(alias) instanceof InputPosition.Files
                  ? Set.copyOf(progress.change().lostFiles()).containsAll(newFiles(build, alias))
                  : !progress.overlaps()
                      || Objects.equals(build.inputs().get(alias), earlier(build, alias));
            });
  }

  /** The files that the open build was the first to read. */
  private Set<String> newFiles(Build build, String alias) {
    int before =
        marks(earlier(build, alias)).values().stream().mapToInt(FileMark::batch).max().orElse(0);
    return marks(build.inputs().get(alias)).entrySet().stream()
        .filter(file -> file.getValue().batch() > before)
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  private @Nullable InputPosition earlier(Build build, String alias) {
    return situation
        .lastBuild()
        .filter(last -> build.stage() != Build.Stage.OPEN_REBUILDING)
        .map(last -> last.inputs().get(alias))
        .orElse(null);
  }

  private static Map<String, FileMark> marks(@Nullable InputPosition position) {
    return position instanceof InputPosition.Files read
        ? read.list().marks().orElse(Map.of())
        : Map.of();
  }
}
