package dev.millrace.api;

/** An input in each of its read modes. */
public interface InputHandle<F> {
  /** The rows gained since the last run, or all rows in a snapshot run. */
  F added();

  /** The input as the last run saw it, or no rows in a snapshot run. */
  F previous();

  /** All rows. */
  F current();
}
