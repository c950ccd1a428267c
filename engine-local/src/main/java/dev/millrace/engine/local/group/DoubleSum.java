package dev.millrace.engine.local.group;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.DoubleVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;

/** The sum or the average of doubles. */
final class DoubleSum implements Accumulator {
  private final boolean average;
  private double[] sums = {};
  private long[] counts = {};

  DoubleSum(AggregateCall call) {
    this.average = call.function() == AggregateFunction.AVG;
  }

  @Override
  public void reserve(int groups) {
    sums = States.reserve(sums, groups);
    counts = States.reserve(counts, groups);
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    DoubleVector vector = (DoubleVector) arguments.column(0);
    double[] values = vector.values();
    boolean[] nulls = vector.nulls();
    for (int row = 0; row < arguments.rows(); row++) {
      if (nulls == null || !nulls[row]) {
        sums[groups[row]] += values[row];
        counts[groups[row]]++;
      }
    }
  }

  @Override
  public void merge(Accumulator other, int[] from, int[] to, int count) {
    DoubleSum added = (DoubleSum) other;
    for (int i = 0; i < count; i++) {
      sums[to[i]] += added.sums[from[i]];
      counts[to[i]] += added.counts[from[i]];
    }
  }

  @Override
  public Vector finish(int groups) {
    for (int group = 0; average && group < groups; group++) {
      sums[group] /= (double) counts[group];
    }
    return new DoubleVector(Type.DOUBLE, groups, sums, States.fewerThan(1, counts, groups));
  }
}
