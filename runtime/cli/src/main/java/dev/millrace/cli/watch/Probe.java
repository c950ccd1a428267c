package dev.millrace.cli.watch;

import dev.millrace.runtime.storage.Location;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Looks again and again at one thing that a run has read, and never spends much of the time on it.
 */
final class Probe {
  /** How often a thing is polled, and whether an event in a local folder may concern it. */
  enum Pace {
    LOCAL(Duration.ofMillis(500), 10),
    REMOTE(Duration.ofSeconds(5), 50);

    private final Duration interval;

    /** The time between looks is at least this many times that of a look. */
    private final int restFactor;

    Pace(Duration interval, int restFactor) {
      this.interval = interval;
      this.restFactor = restFactor;
    }

    static Pace of(@Nullable Location place) {
      return place != null && place.localPath().isPresent() ? LOCAL : REMOTE;
    }
  }

  private final Pace pace;
  private final Supplier<Optional<String>> change;
  private long lastLook = System.nanoTime();
  private long cost;
  private long eventsSeen = -1;

  /** {@code change} names what is no longer as the run saw it. */
  Probe(Pace pace, Supplier<Optional<String>> change) {
    this.pace = pace;
    this.change = change;
  }

  /** A probe of something whose state can be compared with the one that was seen. */
  static Probe of(String name, Pace pace, Object seen, Supplier<Object> state) {
    return new Probe(
        pace, () -> stateOf(state).equals(seen) ? Optional.empty() : Optional.of(name));
  }

  /** A failure is a state too, so it is shown once, and its end is a change. */
  static Object stateOf(Supplier<Object> state) {
    try {
      return state.get();
    } catch (RuntimeException e) {
      return e.toString();
    }
  }

  /** What has changed, if a look is due. {@code events} is {@link FolderEvents#count}. */
  Optional<String> poll(long events) {
    long started = System.nanoTime();
    long rest =
        pace == Pace.LOCAL && events != eventsSeen
            ? cost
            : Math.max(pace.interval.toNanos(), cost * pace.restFactor);
    if (started - lastLook < rest) {
      return Optional.empty();
    }
    eventsSeen = events;
    Optional<String> changed = change.get();
    lastLook = System.nanoTime();
    cost = lastLook - started;
    return changed;
  }
}
