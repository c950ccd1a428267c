package dev.millrace.api;

/** Appends to a stored output a batch at a time. */
public interface Emitter<F> {
  /** Commits the batch before it returns. */
  void emit(F batch);
}
