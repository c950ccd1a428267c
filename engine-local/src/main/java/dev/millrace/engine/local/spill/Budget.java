package dev.millrace.engine.local.spill;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The bytes of heap that all of one engine's queries may hold together. */
public final class Budget {
  private final long bytes;
  private final @Nullable Budget whole;
  private final AtomicLong taken = new AtomicLong();

  public Budget(long bytes) {
    this(bytes, null);
  }

  private Budget(long bytes, @Nullable Budget whole) {
    this.bytes = bytes;
    this.whole = whole;
  }

  /** A budget of half the size, whose bytes count in this one too. */
  public Budget half() {
    return new Budget(bytes / 2, this);
  }

  long bytes() {
    return bytes;
  }

  /** Takes the bytes in any case, and returns whether they were there. */
  boolean take(long amount) {
    boolean fits = taken.addAndGet(amount) <= bytes;
    return (whole == null || whole.take(amount)) && fits;
  }

  void giveBack(long amount) {
    take(-amount);
  }
}
