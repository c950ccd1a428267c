package dev.millrace.engine.local.group;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.DoubleVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.batch.VectorBuilder;
import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import java.util.ArrayList;
import java.util.List;

/** Pearson's correlation, from running means and co-moments. */
final class Correlation implements Accumulator {
  private final AggregateCall call;
  private final List<Moments> states = new ArrayList<>();

  private record Moments(long count, double meanX, double meanY, double xx, double yy, double xy) {
    static final Moments NONE = new Moments(0, 0, 0, 0, 0, 0);

    /** An infinity or NaN makes every moment NaN. */
    static Moments of(double x, double y) {
      double zero = Double.isFinite(x) && Double.isFinite(y) ? 0 : Double.NaN;
      return new Moments(1, x, y, zero, zero, zero);
    }

    Moments plus(Moments other) {
      if (count == 0 || other.count == 0) {
        return count == 0 ? other : this;
      }
      double dx = other.meanX - meanX;
      double dy = other.meanY - meanY;
      double share = (double) other.count / (double) (count + other.count);
      double weight = share * (double) count;
      return new Moments(
          count + other.count,
          meanX + dx * share,
          meanY + dy * share,
          xx + other.xx + dx * dx * weight,
          yy + other.yy + dy * dy * weight,
          xy + other.xy + dx * dy * weight);
    }
  }

  Correlation(AggregateCall call) {
    this.call = call;
  }

  @Override
  public void reserve(int groups) {
    while (states.size() < groups) {
      states.add(Moments.NONE);
    }
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    DoubleVector x = (DoubleVector) arguments.column(0);
    DoubleVector y = (DoubleVector) arguments.column(1);
    for (int row = 0; row < arguments.rows(); row++) {
      if (!x.isNull(row) && !y.isNull(row)) {
        states.set(
            groups[row],
            states.get(groups[row]).plus(Moments.of(x.values()[row], y.values()[row])));
      }
    }
  }

  @Override
  public void merge(Accumulator other, int[] from, int[] to, int count) {
    for (int i = 0; i < count; i++) {
      states.set(to[i], states.get(to[i]).plus(((Correlation) other).states.get(from[i])));
    }
  }

  @Override
  public Vector finish(int groups) {
    VectorBuilder results = new VectorBuilder(Type.DOUBLE, groups);
    for (Moments state : states.subList(0, groups)) {
      double spread = Math.sqrt(state.xx() * state.yy());
      if (state.count() > 1 && spread == 0) {
        throw new DataException(
            DataException.Kind.DIVISION_BY_ZERO,
            "Cannot compute "
                + call
                + ": a side has the same value in every row. Filter such groups out first.");
      }
      results.add(state.count() > 1 ? state.xy() / spread : null);
    }
    return results.build();
  }
}
