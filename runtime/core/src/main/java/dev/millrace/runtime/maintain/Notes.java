package dev.millrace.runtime.maintain;

import dev.millrace.runtime.storage.StoredJson;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What earlier builds of a dataset have learned about refreshing it. A time is 0 while unknown.
 *
 * @param changedBytes how much had changed when it was last maintained
 * @param unfit the summaries that could not be kept
 */
record Notes(long rebuildMillis, long maintainMillis, long changedBytes, Set<String> unfit) {
  static final Notes NONE = new Notes(0, 0, 0, Set.of());

  /**
   * Each rebuild shortens the remembered time of maintaining, so that it is tried again in the end.
   */
  private static final double FADING = 0.97;

  /** Whether maintaining lost to a rebuild, for a change that was not much larger than this. */
  boolean favourRebuild(long bytes) {
    return rebuildMillis > 0 && maintainMillis > rebuildMillis && 2 * bytes >= changedBytes;
  }

  Notes rebuiltIn(Duration time) {
    return new Notes(
        time.toMillis(), (long) (FADING * (double) maintainMillis), changedBytes, unfit);
  }

  Notes maintainedIn(Duration time, long bytes) {
    return new Notes(rebuildMillis, time.toMillis(), bytes, unfit);
  }

  Notes withUnfit(Collection<String> more) {
    return new Notes(
        rebuildMillis,
        maintainMillis,
        changedBytes,
        Stream.concat(unfit.stream(), more.stream()).collect(Collectors.toSet()));
  }

  byte[] toJson() {
    return StoredJson.toBytes(
        Map.of(
            "rebuildMillis",
            rebuildMillis,
            "maintainMillis",
            maintainMillis,
            "changedBytes",
            changedBytes,
            "unfit",
            List.copyOf(unfit)));
  }

  static Optional<Notes> of(StoredJson json) {
    try {
      return Optional.of(
          new Notes(
              json.number("rebuildMillis"),
              json.number("maintainMillis"),
              json.number("changedBytes"),
              Set.copyOf(json.texts("unfit"))));
    } catch (IOException damaged) {
      return Optional.empty();
    }
  }
}
