package dev.millrace.runtime.history;

import dev.millrace.runtime.event.Status;
import java.util.Locale;

/** Where a run or one of its transforms stands. */
public enum State {
  SUCCEEDED,
  CURRENT,
  ABORTED,
  FAILED,
  UPSTREAM_FAILED,
  RUNNING,
  /** The process ended first. */
  INTERRUPTED,
  NOT_STARTED;

  public static State of(Status status) {
    return valueOf(status.name());
  }

  /** Whether the work is still to be done. */
  public boolean needsRetry() {
    return this == FAILED || this == UPSTREAM_FAILED || this == INTERRUPTED || this == NOT_STARTED;
  }

  /** As files, JSON and the console spell it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
