package dev.millrace.api;

import dev.millrace.api.frame.Schema;

/** A stored output that the transform can read back, and whose write mode it can choose. */
public interface OutputHandle<F> {
  /**
   * The output as this run found it, with the columns of {@code schema}, or no rows in a snapshot
   * run.
   */
  F previous(Schema schema);

  /**
   * Gives the output's rows, once, to be committed in the declared mode when the transform returns.
   */
  void write(F frame);

  /**
   * As {@link #write(Object)}, but with {@code OVERWRITE} or {@code APPEND} chosen for this run.
   */
  void write(F frame, WriteMode mode);
}
