package dev.millrace.engine.local.sort;

import dev.millrace.api.batch.Vector;
import dev.millrace.api.plan.SortKey;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sort keys of some rows, packed into as few words as their ranges allow, so that comparing the
 * words compares the rows.
 */
public final class SortCodes {
  private final int rows;
  private final Workers workers;
  private final List<long[]> words = new ArrayList<>();
  private int freeBits;

  public SortCodes(int rows, Workers workers) {
    this.rows = rows;
    this.workers = workers;
  }

  /** Adds a key for the rows that tie so far, in ascending order with nulls first. */
  public SortCodes then(Vector values) {
    return then(values, true, true);
  }

  /** Adds the keys, whose values are the columns of {@code values}. */
  public SortCodes then(List<SortKey> keys, List<Vector> values) {
    for (int i = 0; i < keys.size(); i++) {
      then(values.get(i), keys.get(i).ascending(), keys.get(i).nullsFirst());
    }
    return this;
  }

  private SortCodes then(Vector values, boolean ascending, boolean nullsFirst) {
    boolean[] nulls = values.nulls();
    if (nulls != null) {
      long[] word = wordWithRoomFor(1);
      for (int row = 0; row < rows; row++) {
        word[row] = (word[row] << 1) | (nulls[row] == nullsFirst ? 0 : 1);
      }
    }
    long[] ranks = Ranks.of(values, workers);
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (int row = 0; row < rows; row++) {
      if (nulls == null || !nulls[row]) {
        low = Math.min(low, ranks[row]);
        high = Math.max(high, ranks[row]);
      }
    }
    if (low < high) {
      pack(
          ranks,
          nulls,
          ascending ? low : high,
          ascending ? 1 : -1,
          Long.SIZE - Long.numberOfLeadingZeros(high - low));
    }
    return this;
  }

  /** The row numbers in order. Rows that tie keep their order. */
  public int[] order() {
    if (words.isEmpty()) {
      return Vectors.range(0, rows);
    }
    return RadixSort.order(
        new RadixSort.Keys() {
          @Override
          public void load(int depth, int[] positions, long[] loaded, int from, int to) {
            long[] word = words.get(depth);
            for (int i = from; i < to; i++) {
              loaded[i] = word[positions[i]] ^ Long.MIN_VALUE;
            }
          }

          @Override
          public boolean continues(int depth, long word) {
            return depth + 1 < words.size();
          }
        },
        rows,
        workers);
  }

  /**
   * For each position of {@code order}, whether its row's keys differ from those of the one before.
   */
  public boolean[] changes(int[] order) {
    boolean[] changes = new boolean[order.length];
    for (long[] word : words) {
      for (int i = 1; i < order.length; i++) {
        changes[i] |= word[order[i]] != word[order[i - 1]];
      }
    }
    return changes;
  }

  private void pack(long[] ranks, boolean @Nullable [] nulls, long first, int direction, int bits) {
    long[] word = wordWithRoomFor(bits);
    workers.mapRanges(
        rows,
        (part, from, to) -> {
          for (int row = from; row < to; row++) {
            long code = nulls != null && nulls[row] ? 0 : (ranks[row] - first) * direction;
            word[row] = (word[row] << bits) | code;
          }
          return part;
        });
  }

  private long[] wordWithRoomFor(int bits) {
    if (bits > freeBits) {
      words.add(new long[rows]);
      freeBits = Long.SIZE;
    }
    freeBits -= bits;
    return words.get(words.size() - 1);
  }
}
