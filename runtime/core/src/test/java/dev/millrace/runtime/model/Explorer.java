package dev.millrace.runtime.model;

import dev.millrace.runtime.model.Player.Played;
import dev.millrace.runtime.model.Step.Kind;
import dev.millrace.runtime.run.Forecast;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * Plays histories, each in a new project below {@code root}, and shrinks one that fails.
 *
 * @param storage makes the warehouse of a project's folder
 */
record Explorer(Path root, Function<Path, Storage> storage) {
  private static final Step RUN = Step.of(Kind.RUN, 0);

  /** The seeds that {@code -Dmillrace.seed} and {@code -Dmillrace.histories} ask for. */
  static LongStream seeds(int defaultCount) {
    long first = Long.getLong("millrace.seed", 0);
    return LongStream.range(first, first + Integer.getInteger("millrace.histories", defaultCount));
  }

  /** Plays the history, and then again up to each new stop with each way on that it offered. */
  void checkEveryWayOn(History history) {
    List<Played> played = check(history);
    Set<String> reasons = new HashSet<>();
    for (int step = 0; step < played.size(); step++) {
      Forecast.Entry stop = played.get(step).stop();
      int ways = stop != null && reasons.add(stop.reason()) ? stop.waysOn().size() : 0;
      for (int way = 0; way < ways; way++) {
        check(
            history.first(step + 1).then(Step.of(Kind.ANSWER, way), Step.of(Kind.LAND, way), RUN));
      }
    }
  }

  /** Plays the history once for each moment at which its last step can be disturbed. */
  void checkEveryMoment(History history, Step... afterwards) {
    int last = history.steps().size() - 1;
    for (int moment = 0; ; moment++) {
      Step disturbed = history.steps().get(last).disturbedAt(moment);
      if (!check(history.first(last).then(disturbed).then(afterwards)).get(last).wasDisturbed()) {
        return;
      }
    }
  }

  private List<Played> check(History history) {
    try {
      return play(history);
    } catch (AssertionError | RuntimeException first) {
      History shortest = history;
      Throwable failure = first;
      for (int i = 0; i < shortest.simpler().size(); i++) {
        Optional<Throwable> again = failureOf(shortest.simpler().get(i));
        if (again.isPresent()) {
          shortest = shortest.simpler().get(i);
          failure = again.get();
          i = Math.max(-1, i - 2);
        }
      }
      throw new AssertionError(shortest + "\n" + failure.getMessage(), failure);
    }
  }

  private Optional<Throwable> failureOf(History history) {
    try {
      play(history);
      return Optional.empty();
    } catch (AssertionError | RuntimeException e) {
      return Optional.of(e);
    }
  }

  private List<Played> play(History history) {
    try {
      Path folder = Files.createTempDirectory(root, "project");
      try (Project project =
          new Project(
              folder, storage.apply(folder), history.code(), new Feed(history.readsTable()))) {
        Player player = new Player(project);
        player.play(Step.of(Kind.LAND, 1));
        List<Played> played = new ArrayList<>();
        for (Step step : history.steps()) {
          played.add(player.play(step));
        }
        return played;
      } finally {
        Location.of(folder).delete();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
