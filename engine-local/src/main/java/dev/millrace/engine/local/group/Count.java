package dev.millrace.engine.local.group;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;

/** Counts rows, or the values of one argument. */
final class Count implements Accumulator {
  private long[] counts = {};

  @Override
  public void reserve(int groups) {
    counts = States.reserve(counts, groups);
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    boolean[] nulls = arguments.columns().isEmpty() ? null : arguments.column(0).nulls();
    for (int row = 0; row < arguments.rows(); row++) {
      counts[groups[row]] += nulls != null && nulls[row] ? 0 : 1;
    }
  }

  @Override
  public void merge(Accumulator other, int[] from, int[] to, int count) {
    long[] added = ((Count) other).counts;
    for (int i = 0; i < count; i++) {
      counts[to[i]] += added[from[i]];
    }
  }

  @Override
  public Vector finish(int groups) {
    return new LongVector(Type.LONG, groups, counts, null);
  }
}
