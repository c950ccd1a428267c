package dev.millrace.api.optimize;

import dev.millrace.api.spi.Source;

/**
 * A guess at a plan's size.
 *
 * @param unfiltered the rows that it would have if no filter dropped any; at least 1
 */
public record Estimate(double rows, double unfiltered) {
  public static Estimate of(Source source) {
    double rows =
        (double)
            source
                .estimatedRows()
                .orElseGet(
                    () ->
                        source.estimatedBytes() / Long.BYTES / Math.max(1, source.schema().size()));
    return new Estimate(rows, Math.max(1, rows));
  }

  public double share() {
    return rows / unfiltered;
  }

  Estimate scaled(double factor) {
    return new Estimate(rows * factor, Math.max(1, unfiltered * factor));
  }

  Estimate filtered(double share) {
    return new Estimate(rows * share, unfiltered);
  }
}
