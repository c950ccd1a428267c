package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.Batch;

/** A compiled condition. Several threads may use one at once. */
@FunctionalInterface
public interface Selector {
  /**
   * Writes the ascending positions at which the condition is true, and returns how many there are.
   *
   * @param rowsOut at least as long as the batch
   */
  int select(Batch batch, int[] rowsOut);
}
