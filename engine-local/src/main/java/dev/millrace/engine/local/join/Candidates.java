package dev.millrace.engine.local.join;

/**
 * For each row of a probe batch, the build rows that it may match: those that {@code rows} has at
 * the positions from {@code from[row]} up to {@code to[row]}.
 */
final class Candidates {
  final int[] from;
  final int[] to;
  final int[] rows;

  Candidates(int[] from, int[] to, int[] rows) {
    this.from = from;
    this.to = to;
    this.rows = rows;
  }
}
