package dev.millrace.api;

import org.jspecify.annotations.Nullable;

/** A transform's work. */
@FunctionalInterface
public interface Compute {
  /**
   * Returns the one returned output, a {@code Map} by output name when there are several, or null
   * when there is none.
   */
  @Nullable Object apply(Arguments arguments) throws Exception;
}
