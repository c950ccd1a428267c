package dev.millrace.api;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A transform's work. It is {@link Serializable} only so that the runtime can find a lambda's code
 * and tell when that changes. It is never serialized, so it may capture anything.
 */
@FunctionalInterface
public interface Compute extends Serializable {
  /**
   * Returns the one returned output, a {@code Map} by output name when there are several, or null
   * when there is none.
   */
  @Nullable Object apply(Arguments arguments) throws Exception;
}
