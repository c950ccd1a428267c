package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.Vector;

/** A compiled term. Several threads may use one at once. */
@FunctionalInterface
public interface Kernel {
  /**
   * The term's value at each row.
   *
   * @throws dev.millrace.api.frame.DataException if a row holds a value that the term cannot take
   */
  Vector evaluate(Batch batch);
}
