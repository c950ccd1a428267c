package dev.millrace.engine.local.group;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.DoubleVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;

/** Variance and standard deviation by Welford's method, which stays accurate far from zero. */
final class Variance implements Accumulator {
  private final AggregateFunction function;
  private long[] counts = {};
  private double[] means = {};
  private double[] squares = {};

  Variance(AggregateCall call) {
    this.function = call.function();
  }

  @Override
  public void reserve(int groups) {
    counts = States.reserve(counts, groups);
    means = States.reserve(means, groups);
    squares = States.reserve(squares, groups);
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    DoubleVector vector = (DoubleVector) arguments.column(0);
    double[] values = vector.values();
    for (int row = 0; row < arguments.rows(); row++) {
      if (!vector.isNull(row)) {
        int group = groups[row];
        double distance = values[row] - means[group];
        double step = distance / (double) ++counts[group];
        means[group] += step;
        squares[group] += distance * (distance - step);
      }
    }
  }

  @Override
  public void merge(Accumulator other, int[] from, int[] to, int count) {
    Variance added = (Variance) other;
    for (int i = 0; i < count; i++) {
      long theirs = added.counts[from[i]];
      if (theirs > 0) {
        int group = to[i];
        long ours = counts[group];
        double distance = added.means[from[i]] - means[group];
        double step = distance / (double) (ours + theirs);
        squares[group] +=
            added.squares[from[i]]
                + (ours == 0 ? 0 : distance * step * (double) ours * (double) theirs);
        means[group] += ours == 0 ? distance : step * (double) theirs;
        counts[group] += theirs;
      }
    }
  }

  @Override
  public Vector finish(int groups) {
    int lost =
        function == AggregateFunction.STDDEV_SAMP || function == AggregateFunction.VAR_SAMP ? 1 : 0;
    boolean root =
        function == AggregateFunction.STDDEV_SAMP || function == AggregateFunction.STDDEV_POP;
    for (int group = 0; group < groups; group++) {
      double variance = squares[group] / (double) (counts[group] - lost);
      squares[group] = root ? Math.sqrt(variance) : variance;
    }
    return new DoubleVector(
        Type.DOUBLE, groups, squares, States.fewerThan(lost + 1, counts, groups));
  }
}
