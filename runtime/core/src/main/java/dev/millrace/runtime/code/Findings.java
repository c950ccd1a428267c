package dev.millrace.runtime.code;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a transform's work rests on, in no order, and why that may not be all. */
final class Findings {
  private final Set<String> facts = new TreeSet<>();
  private final Set<String> doubts = new TreeSet<>();
  private boolean plansClock;
  private boolean collectsRows;

  void add(String... parts) {
    facts.add(String.join("\n", parts));
  }

  void doubt(@Nullable String reason) {
    if (reason != null) {
      doubts.add(reason);
    }
  }

  /** Takes in that a portable plan may read the clock, which the plan then shows. */
  void addPlannedClock() {
    plansClock = true;
  }

  void addCollecting() {
    collectsRows = true;
  }

  void addFactsOf(Findings other) {
    facts.addAll(other.facts);
  }

  void addDoubtsOf(Findings other) {
    doubts.addAll(other.doubts);
    plansClock |= other.plansClock;
  }

  Key toKey() {
    return new Key(Digest.of(facts), List.copyOf(doubts), plansClock, collectsRows);
  }
}
