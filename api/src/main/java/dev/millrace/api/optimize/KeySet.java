package dev.millrace.api.optimize;

import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * The whole-number keys of a join's side that has been read, as a bitmap. It is exact for keys that
 * lie close together; otherwise it lets through a few that it does not hold.
 */
public final class KeySet implements Serializable {
  private static final long MOST_BITS = 1 << 27;
  private static final long MOST_BITS_PER_KEY = 4096;
  private static final long HASHED_BITS_PER_KEY = 32;

  private final long lowest;
  private final long highest;
  private final long multiplier;
  private final int shift;
  private final long[] bits;

  private KeySet(long lowest, long highest, int count) {
    this.lowest = lowest;
    this.highest = highest;
    long span = highest - lowest;
    boolean exact = span >= 0 && span < Math.min(MOST_BITS, MOST_BITS_PER_KEY * (count + 256L));
    long size =
        exact
            ? span + 1
            : Math.min(MOST_BITS, Long.highestOneBit(HASHED_BITS_PER_KEY * (count + 2L)));
    this.multiplier = exact ? 1 : 0x9E3779B97F4A7C15L;
    this.shift = exact ? 0 : Long.numberOfLeadingZeros(size) + 1;
    this.bits = new long[(int) (size / Long.SIZE) + 1];
  }

  public static boolean canHold(Type type) {
    return switch (type.kind()) {
      case BYTE, SHORT, INT, LONG, DATE, TIMESTAMP, TIMESTAMP_NTZ -> true;
      default -> false;
    };
  }

  public static KeySet of(Vector keys) {
    return of(valuesOf(keys));
  }

  /** Those that are not null. */
  public static long[] valuesOf(Vector keys) {
    long[] values = new long[keys.size()];
    int count = 0;
    for (int row = 0; row < keys.size(); row++) {
      if (!keys.isNull(row)) {
        values[count++] =
            keys instanceof IntVector ints ? ints.values()[row] : ((LongVector) keys).values()[row];
      }
    }
    return count == values.length ? values : Arrays.copyOf(values, count);
  }

  /** Dates are given as days, and timestamps as microseconds. */
  public static KeySet of(long[] keys) {
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (long key : keys) {
      low = Math.min(low, key);
      high = Math.max(high, key);
    }
    KeySet set = low > high ? new KeySet(0, 0, 0) : new KeySet(low, high, keys.length);
    for (long key : keys) {
      long bit = set.bitOf(key);
      set.bits[(int) (bit >>> 6)] |= 1L << bit;
    }
    return set;
  }

  /** Conditions on a column of the keys' type, by which a source can skip what has none of them. */
  List<Term> bounds(Term.Column column) {
    Vector ends =
        switch (column.type().kind()) {
          case BYTE, SHORT, INT, DATE ->
              new IntVector(column.type(), 2, new int[] {(int) lowest, (int) highest}, null);
          default -> new LongVector(column.type(), 2, new long[] {lowest, highest}, null);
        };
    return List.of(
        Terms.condition(ScalarFunction.GE, column, new Term.Literal(ends.get(0), column.type())),
        Terms.condition(ScalarFunction.LE, column, new Term.Literal(ends.get(1), column.type())));
  }

  /**
   * Keeps those of the rows, one for each key, whose key may be in the set, and returns how many.
   */
  int retain(Vector keys, int[] rows) {
    int count = keys.size();
    int kept = 0;
    if (keys instanceof IntVector ints) {
      int[] values = ints.values();
      for (int i = 0; i < count; i++) {
        rows[kept] = rows[i];
        kept += test(values[i]);
      }
    } else {
      long[] values = ((LongVector) keys).values();
      for (int i = 0; i < count; i++) {
        rows[kept] = rows[i];
        kept += test(values[i]);
      }
    }
    return kept;
  }

  /** Free of branches, since keys in and out of the bounds come in any order. */
  private int test(long key) {
    long bit = bitOf(key);
    long word = bit >>> 6;
    long isInside = (word - bits.length) >> 63;
    return (int) ((bits[(int) (word & isInside)] >>> bit) & isInside & 1);
  }

  private long bitOf(long key) {
    return ((key - lowest) * multiplier) >>> shift;
  }
}
