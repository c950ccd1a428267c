package dev.millrace.runtime.event;

import java.util.Locale;

/** How a transform ended. */
public enum Status {
  SUCCEEDED,
  /** There was nothing to do. */
  CURRENT,
  ABORTED,
  FAILED,
  UPSTREAM_FAILED;

  public boolean isFailure() {
    return this == FAILED || this == UPSTREAM_FAILED;
  }

  /** As JSON and the console spell it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
