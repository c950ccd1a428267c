package dev.millrace.engine.local.group;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.engine.local.vector.Longs;
import java.util.Arrays;

/** The least or the greatest value of a fixed width. */
final class LongExtreme implements Accumulator {
  private final Type type;

  /** Flipping every bit turns the search for the least into one for the greatest. */
  private final long flip;

  private long[] greatest = {};
  private long[] seen = {};

  LongExtreme(AggregateCall call) {
    this.type = call.type();
    this.flip = call.function() == AggregateFunction.MIN ? -1 : 0;
  }

  @Override
  public void reserve(int groups) {
    int known = greatest.length;
    greatest = States.reserve(greatest, groups);
    Arrays.fill(greatest, known, greatest.length, Long.MIN_VALUE);
    seen = States.reserve(seen, groups);
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    long[] values = Longs.exactly(arguments.column(0));
    boolean[] nulls = arguments.column(0).nulls();
    for (int row = 0; row < arguments.rows(); row++) {
      long value = values[row] ^ flip;
      if ((nulls == null || !nulls[row]) && value >= greatest[groups[row]]) {
        greatest[groups[row]] = value;
        seen[groups[row]] = 1;
      }
    }
  }

  @Override
  public void merge(Accumulator other, int[] from, int[] to, int count) {
    LongExtreme added = (LongExtreme) other;
    for (int i = 0; i < count; i++) {
      greatest[to[i]] = Math.max(greatest[to[i]], added.greatest[from[i]]);
      seen[to[i]] |= added.seen[from[i]];
    }
  }

  @Override
  public Vector finish(int groups) {
    for (int group = 0; group < groups; group++) {
      greatest[group] ^= flip;
    }
    return Longs.toVector(type, groups, greatest, States.fewerThan(1, seen, groups));
  }
}
