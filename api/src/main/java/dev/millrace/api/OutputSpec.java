package dev.millrace.api;

import org.jspecify.annotations.Nullable;

/**
 * One output of a transform.
 *
 * @param name a record component's or parameter's name, or the transform's for a single result
 * @param store null for a result that only lives for the run
 */
public record OutputSpec(String name, Delivery delivery, @Nullable StoreSpec store) {
  /** How the transform hands the output over. */
  public enum Delivery {
    /** A returned frame. */
    FRAME,
    /** Any other returned value. */
    VALUE,
    EMITTER,
    HANDLE
  }

  public boolean isReturned() {
    return delivery == Delivery.FRAME || delivery == Delivery.VALUE;
  }
}
