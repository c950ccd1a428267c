package dev.millrace.api;

import java.util.Map;

/** Appends to a stored output a batch at a time. */
public interface Emitter<F> {
  /** Commits the batch before it returns. */
  void emit(F batch);

  /**
   * Puts {@code cursor} into {@link TransformContext#state()}, and commits that state with the
   * batch. If the transform then fails, the batches so far stay and the next run has that state.
   */
  default void emit(F batch, Map<String, String> cursor) {
    throw new UnsupportedOperationException("This emitter has no state to commit a cursor to");
  }
}
