package dev.millrace.runtime.sink;

/** What a file or a table holds now. */
public sealed interface Holding {
  /** It does not exist. */
  record Nothing() implements Holding {}

  /** Something that no delivery put there. */
  record Foreign() implements Holding {}

  /**
   * A delivery. It is not {@code intact} if the rows are known to be gone, or in another format.
   */
  record Delivery(Receipt receipt, boolean intact) implements Holding {}
}
