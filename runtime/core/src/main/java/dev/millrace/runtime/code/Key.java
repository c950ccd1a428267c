package dev.millrace.runtime.code;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A hash of what some work rests on.
 *
 * @param doubts why an equal hash does not show that the work gives the same rows
 * @param plansClock whether the work puts the clock into a portable plan, where it can be seen
 * @param collectsRows whether the work takes rows, or their number, out of a frame
 */
public record Key(String hash, List<String> doubts, boolean plansClock, boolean collectsRows) {
  public Key(String hash, List<String> doubts, boolean plansClock) {
    this(hash, doubts, plansClock, false);
  }

  /** Why the work may take rows from elsewhere than its inputs. */
  public Optional<String> outsideInput() {
    return Stream.of(HiddenInputs.OUTSIDE, HiddenInputs.OTHER_TABLE)
        .filter(doubts::contains)
        .findFirst();
  }

  public boolean usesClock() {
    return plansClock || usesJavaClock();
  }

  /** Whether Java code reads the clock, so that no plan shows which values came from it. */
  boolean usesJavaClock() {
    return doubts.contains(HiddenInputs.CLOCK);
  }

  public boolean usesState() {
    return doubts.contains(HiddenInputs.STATE);
  }

  public boolean usesRandomNumbers() {
    return doubts.contains(HiddenInputs.RANDOM);
  }

  /** The first reason for which the work has to be done in every run. */
  public Optional<String> alwaysRuns() {
    return Stream.concat(
            doubts.stream(), plansClock ? Stream.of(HiddenInputs.CLOCK) : Stream.empty())
        .min(String::compareTo);
  }

  public Key withoutClock() {
    return new Key(
        hash, doubts.stream().filter(doubt -> !doubt.equals(HiddenInputs.CLOCK)).toList(), false);
  }
}
