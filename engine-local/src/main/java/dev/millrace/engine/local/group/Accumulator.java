package dev.millrace.engine.local.group;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.vector.Longs;

/** One aggregate's state for each of many groups, which are numbered from 0. Used by one thread. */
public interface Accumulator {
  static Accumulator of(AggregateCall call, Workers workers) {
    Type input = call.arguments().isEmpty() ? Type.NULL : call.arguments().get(0).type();
    return switch (call.function()) {
      case COUNT -> new Count();
      case COUNT_DISTINCT -> new DistinctCount(call, workers);
      case SUM, AVG -> input.kind().isFloating() ? new DoubleSum(call) : new ExactSum(call);
      case MIN, MAX -> Longs.canHold(input) ? new LongExtreme(call) : new ObjectExtreme(call);
      case MIN_BY, MAX_BY -> new ObjectExtreme(call);
      case STDDEV_SAMP, STDDEV_POP, VAR_SAMP, VAR_POP -> new Variance(call);
      case CORR -> new Correlation(call);
      case PERCENTILE, COLLECT_LIST, COLLECT_SET, MODE, LISTAGG -> new SortedValues(call, workers);
    };
  }

  /** Makes room for this many groups in all. */
  void reserve(int groups);

  /**
   * Adds each row of {@code arguments} to the group that {@code groups}, which is only lent, has
   * for it.
   */
  void add(int[] groups, Batch arguments);

  /**
   * Adds group {@code from[i]} of an accumulator of the same call to group {@code to[i]}, for each
   * {@code i} in turn. Distinct counts and the aggregates of sorted values only take all groups of
   * another accumulator, in order; the rest take any groups, even their own.
   */
  void merge(Accumulator other, int[] from, int[] to, int count);

  /** How many values it holds, besides one state for each group. */
  default long heldValues() {
    return 0;
  }

  /** The results of the first {@code groups} groups. Nothing is added afterwards. */
  Vector finish(int groups);
}
