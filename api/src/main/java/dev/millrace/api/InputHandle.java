package dev.millrace.api;

/** An input in each of its read modes. */
public interface InputHandle<F> {
  /** The rows gained since the last run, or all rows in a snapshot run. */
  F added();

  /**
   * The rows that went since the last run, or no rows in a snapshot run. An updated row is here as
   * it was, and in {@link #added} as it is. Needs {@link Input#changes}.
   */
  F removed();

  /** The input as the last run saw it, or no rows in a snapshot run. */
  F previous();

  /** All rows. */
  F current();
}
