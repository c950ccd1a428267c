package dev.millrace.api;

import org.jspecify.annotations.Nullable;

/**
 * A rule that an input or an output must keep.
 *
 * @param quarantine the dataset for rows that break the rule, when the action is {@code QUARANTINE}
 */
public record Check(String name, Action action, @Nullable DatasetName quarantine) {
  /** What happens when the rule is broken. */
  public enum Action {
    FAIL,
    WARN,
    DROP,
    QUARANTINE
  }
}
