package dev.millrace.engine.local.join;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.expression.Kernel;
import dev.millrace.engine.local.expression.Kernels;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.sort.SortCodes;
import dev.millrace.engine.local.term.Equality;
import dev.millrace.engine.local.vector.Longs;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Spares a join on ranges, such as times between a start and an end, most of its pairs. The build
 * rows of each key are sorted by their starts, with the latest end so far beside each, so two
 * binary searches bound a probe row's candidates. The join still tests its condition on those.
 */
final class RangeIndex {
  private static final int LEAST_ROWS_PER_KEY = 16;

  /**
   * A term of the build side that a term of the probe side must not be below, or else not above.
   */
  private record Bound(Term build, Kernel probe) {}

  private final @Nullable Bound start;
  private final @Nullable Bound end;
  private final int[] rows;
  private final long[] starts;
  private final long[] latestEnds;

  private RangeIndex(JoinTable table, @Nullable Bound start, @Nullable Bound end, Workers workers) {
    this.start = start;
    this.end = end;
    long[] startOfRow = values(requireNonNull(start == null ? end : start), table);
    long[] endOfRow = end == null ? startOfRow : values(end, table);
    int size = table.rows().rows();
    int[] keyOfRow = table.keyOfRow();
    this.rows =
        new SortCodes(size, workers)
            .then(new IntVector(Type.INT, size, keyOfRow, null))
            .then(new LongVector(Type.LONG, size, startOfRow, null))
            .order()
            .rows();
    this.starts = new long[size];
    this.latestEnds = new long[size];
    for (int i = 0; i < size; i++) {
      boolean sameKey = i > 0 && keyOfRow[rows[i]] == keyOfRow[rows[i - 1]];
      starts[i] = startOfRow[rows[i]];
      latestEnds[i] = Math.max(endOfRow[rows[i]], sameKey ? latestEnds[i - 1] : Long.MIN_VALUE);
    }
  }

  /**
   * An index for the conditions, which see the probe's columns and then the build's, if one helps.
   */
  static @Nullable RangeIndex of(
      JoinTable table, List<Term> conditions, int probeWidth, Workers workers) {
    if (table.rowsPerKey() < LEAST_ROWS_PER_KEY) {
      return null;
    }
    Bound start = bound(conditions, true, probeWidth, table);
    Bound end = bound(conditions, false, probeWidth, table);
    try {
      return start == null && end == null ? null : new RangeIndex(table, start, end, workers);
    } catch (DataException e) {
      // The value may be in no pair that gets as far as this term, and if it is, the join says so.
      return null;
    }
  }

  Candidates narrow(Candidates all, Batch probe) {
    try {
      int[] to =
          start == null
              ? all.to
              : search(starts, Longs.of(start.probe.evaluate(probe)), true, all.from, all.to);
      int[] from =
          end == null
              ? all.from
              : search(latestEnds, Longs.of(end.probe.evaluate(probe)), false, all.from, to);
      return new Candidates(from, to, rows);
    } catch (DataException e) {
      return all;
    }
  }

  /**
   * For each row, the first position in its range with a value that is at, or {@code past}, its
   * own.
   */
  private static int[] search(long[] sorted, long[] wanted, boolean past, int[] from, int[] to) {
    int[] found = new int[from.length];
    for (int row = 0; row < found.length; row++) {
      int low = from[row];
      int high = to[row];
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (sorted[middle] < wanted[row] || (past && sorted[middle] == wanted[row])) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      found[row] = low;
    }
    return found;
  }

  private static @Nullable Bound bound(
      List<Term> conditions, boolean isStart, int probeWidth, JoinTable table) {
    BitSet probe = Terms.span(0, probeWidth);
    BitSet build = Terms.span(probeWidth, probeWidth + table.rows().columns().size());
    for (Term condition : conditions) {
      boolean less =
          Terms.is(condition, ScalarFunction.LT) || Terms.is(condition, ScalarFunction.LE);
      if (less
          || Terms.is(condition, ScalarFunction.GT)
          || Terms.is(condition, ScalarFunction.GE)) {
        Term first = condition.arguments().get(0);
        Equality sides =
            Equality.between(
                    Terms.condition(ScalarFunction.EQ, first, condition.arguments().get(1)),
                    probe,
                    build)
                .orElse(null);
        if (sides != null
            && Longs.canHold(sides.left().type())
            && Longs.canHold(sides.right().type())
            && (Terms.readsOnly(first, build) == less) == isStart) {
          return new Bound(Terms.shift(sides.right(), -probeWidth), Kernels.compile(sides.left()));
        }
      }
    }
    return null;
  }

  private static long[] values(Bound bound, JoinTable table) {
    return Longs.of(Kernels.compile(bound.build).evaluate(table.rows()));
  }
}
