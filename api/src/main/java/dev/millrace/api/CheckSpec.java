package dev.millrace.api;

import java.util.List;

/**
 * The checks of one input or output.
 *
 * @param target the name of an {@link InputSpec} or an {@link OutputSpec}
 */
public record CheckSpec(Side side, String target, List<Check> checks) {
  public CheckSpec {
    checks = List.copyOf(checks);
  }

  /** Whether rows are checked on their way in or out. */
  public enum Side {
    INPUT,
    OUTPUT
  }
}
