package dev.millrace.runtime.source;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Computes a value when it is first asked for, and keeps it. */
public final class Once<T> implements Supplier<T> {
  private final Supplier<T> compute;
  private @Nullable T value;

  private Once(Supplier<T> compute) {
    this.compute = compute;
  }

  public static <T> Supplier<T> of(Supplier<T> compute) {
    return new Once<>(compute);
  }

  @Override
  public synchronized T get() {
    if (value == null) {
      value = compute.get();
    }
    return value;
  }
}
