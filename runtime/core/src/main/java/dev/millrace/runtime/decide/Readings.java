package dev.millrace.runtime.decide;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.spi.Source;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.InputPosition;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** What a run takes from the inputs of a situation, and how far it has then read them. */
public record Readings(Situation situation) {

  /** By alias, the inputs that are read from where the last build left off, under this decision. */
  public Map<String, PinnedInput.Progress> resumed(Decision decision) {
    Optional<Build> from =
        decision instanceof Decision.Run run
            ? Optional.ofNullable(run.from()).filter(build -> run.isIncremental())
            : situation
                .lastBuild()
                .filter(build -> decision instanceof Decision.Current && situation.isIncremental());
    return from.map(
            build ->
                situation.drivingInputs().stream()
                    .collect(
                        Collectors.toMap(
                            Situation.Input::alias, input -> situation.since(build, input))))
        .orElse(Map.of());
  }

  /**
   * The aliases of the inputs whose rows this run reads for the first time, or stores once more.
   */
  public Set<String> newlyRead(Decision.Run run) {
    Build from = run.from();
    if (from == null || from.stage() == Build.Stage.RESUMABLE) {
      return Set.of();
    }
    boolean appendsAll = run.satisfied().isEmpty() && situation.appends();
    return situation.inputs().stream()
        .filter(
            input ->
                situation.resumesInputs()
                    ? input.drives()
                    : appendsAll && (input.drives() || situation.hasNews(from, input)))
        .map(Situation.Input::alias)
        .collect(Collectors.toSet());
  }

  /**
   * By alias, the inputs that have more new files than one build may take, each without those that
   * must wait. The batches of a failed run keep their files.
   */
  public Map<String, PinnedInput> nextPieces() {
    Map<String, PinnedInput> pieces = new HashMap<>();
    for (Situation.Input input :
        situation.isIncremental() ? situation.drivingInputs() : List.<Situation.Input>of()) {
      if (input.pinned() instanceof FileInput files && files.mayHaveBacklog()) {
        List<PinnedInput.Progress> failed =
            situation.datasets().stream()
                .map(DatasetState::open)
                .filter(Objects::nonNull)
                .map(open -> situation.since(open.build(), input))
                .toList();
        files
            .nextPiece(situation.since(situation.lastBuild().orElse(null), input), failed)
            .ifPresent(piece -> pieces.put(input.alias(), piece));
      }
    }
    return pieces;
  }

  /** All rows of an input, in the batches in which builds have read them. */
  public List<Source> batches(String alias) {
    Situation.Input input =
        situation.inputs().stream()
            .filter(each -> each.alias().equals(alias))
            .findFirst()
            .orElseThrow();
    return situation.since(situation.lastBuild().orElse(null), input).batches(false);
  }

  /** The build that a run records. Inputs are marked now, before any is read. */
  public Build nextBuild(Decision.Run run) {
    if (run.request().release() != null) {
      return requireNonNull(run.from());
    }
    // A rebuild too compares the inputs with the last build, which spares hashing their files
    // again.
    Build from = run.from() == null ? situation.lastBuild().orElse(null) : run.from();
    Map<String, InputPosition> positions = new LinkedHashMap<>();
    for (Situation.Input input : situation.inputs()) {
      positions.put(
          input.alias(),
          situation.since(from, input).position(run.isIncremental() && input.drives()));
    }
    if (from != null && run.isIncremental()) {
      // An input that is left out keeps its position, so that it is not read twice if it returns.
      for (String alias : new Losses(situation, from).drivers(from)) {
        if (situation.inputs().stream()
            .noneMatch(input -> situation.aliasIn(from, input).equals(Optional.of(alias)))) {
          positions.put(alias, requireNonNull(from.inputs().get(alias)));
        }
      }
    }
    return new Build(
        UUID.randomUUID().toString(),
        situation.step().name(),
        Build.Stage.FINISHED,
        situation.recipe(),
        situation.accumulates(),
        positions,
        Map.of(),
        run.provenance());
  }
}
