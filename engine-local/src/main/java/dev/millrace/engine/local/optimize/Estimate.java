package dev.millrace.engine.local.optimize;

/**
 * A guess at a plan's size.
 *
 * @param unfiltered the rows that it would have if no filter dropped any; at least 1
 */
public record Estimate(double rows, double unfiltered) {
  double share() {
    return rows / unfiltered;
  }

  Estimate scaled(double factor) {
    return new Estimate(rows * factor, Math.max(1, unfiltered * factor));
  }

  Estimate filtered(double share) {
    return new Estimate(rows * share, unfiltered);
  }
}
