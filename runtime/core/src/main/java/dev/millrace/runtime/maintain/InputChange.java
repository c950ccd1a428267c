package dev.millrace.runtime.maintain;

import dev.millrace.api.optimize.Estimate;
import dev.millrace.api.spi.Source;
import org.jspecify.annotations.Nullable;

/**
 * An input's rows are now those {@code before}, less the {@code removed} and with the {@code
 * added}. A row that was only rewritten is in both.
 *
 * @param removed null when it is known that no row went
 */
public record InputChange(Source before, Source added, @Nullable Source removed) {
  public long bytes() {
    return added.estimatedBytes() + (removed == null ? 0 : removed.estimatedBytes());
  }

  /** About how many rows must have come or gone, however many were only rewritten. */
  double leastRows() {
    return Math.abs(
        Estimate.of(added).rows() - (removed == null ? 0 : Estimate.of(removed).rows()));
  }
}
