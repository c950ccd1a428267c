package dev.millrace.engine.local.vector;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BooleanVector;
import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.DoubleVector;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.ObjectVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Ways to rearrange vectors that several operators share. */
public final class Vectors {
  /** Rows in the batches that operators make: a few columns of them fit the processor's cache. */
  public static final int BATCH_ROWS = 8192;

  private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  private Vectors() {}

  /** The numbers from {@code from} up to, but without, {@code to}. */
  public static int[] range(int from, int to) {
    return range(from, to, new int[to - from]);
  }

  /** The same at the start of {@code positions}, which it returns. */
  public static int[] range(int from, int to, int[] positions) {
    for (int i = 0; i < to - from; i++) {
      positions[i] = from + i;
    }
    return positions;
  }

  public static Batch slice(Batch batch, int from, int to) {
    return to - from == batch.rows() ? batch : batch.take(range(from, to), to - from);
  }

  /** The first {@code count} positions' values. */
  public static int[] gather(int[] values, int[] positions, int count) {
    int[] gathered = new int[count];
    for (int i = 0; i < count; i++) {
      gathered[i] = values[positions[i]];
    }
    return gathered;
  }

  /**
   * The positions of {@code labels}, by label and then in order. {@code starts}, which is two
   * longer than there are labels, is given where each label's positions start.
   */
  public static int[] arrange(int[] labels, int[] starts) {
    int[] positions = new int[labels.length];
    for (int label : labels) {
      starts[label + 2]++;
    }
    for (int label = 2; label < starts.length; label++) {
      starts[label] += starts[label - 1];
    }
    for (int position = 0; position < labels.length; position++) {
      positions[starts[labels[position] + 1]++] = position;
    }
    return positions;
  }

  /** A length for an array; one beyond the JVM's limit counts as running out of memory. */
  public static int arrayLength(long wanted) {
    if (wanted > LONGEST_ARRAY) {
      throw new OutOfMemoryError("one column needs an array of more than 2 GB");
    }
    return (int) wanted;
  }

  /** The length to which an array grows when it must hold {@code wanted} elements. */
  public static int grownLength(int length, long wanted) {
    return arrayLength(Math.max(wanted, Math.min(LONGEST_ARRAY, 2L * length)));
  }

  /** As {@link Vector#take}, but text stays where it is, and is only pointed to. */
  public static Vector refer(Vector vector, int[] rows, int count) {
    return vector instanceof BytesVector text && text.nulls() == null
        ? new DictionaryVector(count, Arrays.copyOf(rows, count), text, null)
        : vector.take(rows, count);
  }

  /** As {@link #refer}, with null for a negative position. */
  public static Vector referOrNull(Vector vector, int[] rows, int count) {
    if (vector.size() == 0) {
      return Vector.repeat(vector.type(), null, count);
    }
    int[] present = new int[count];
    boolean[] nulls = new boolean[count];
    boolean anyAbsent = false;
    for (int i = 0; i < count; i++) {
      present[i] = Math.max(0, rows[i]);
      nulls[i] = rows[i] < 0 || vector.isNull(present[i]);
      anyAbsent |= rows[i] < 0;
    }
    Vector taken = refer(vector, present, count);
    return anyAbsent ? withNulls(taken, nulls) : taken;
  }

  /** The same values with other null flags, which cover every row whose value is missing. */
  public static Vector withNulls(Vector vector, boolean @Nullable [] nulls) {
    Type type = vector.type();
    int size = vector.size();
    if (vector instanceof BooleanVector booleans) {
      return new BooleanVector(size, booleans.values(), nulls);
    } else if (vector instanceof IntVector ints) {
      return new IntVector(type, size, ints.values(), nulls);
    } else if (vector instanceof LongVector longs) {
      return new LongVector(type, size, longs.values(), nulls);
    } else if (vector instanceof DoubleVector doubles) {
      return new DoubleVector(type, size, doubles.values(), nulls);
    } else if (vector instanceof BytesVector text) {
      return new BytesVector(type, size, text.data(), text.offsets(), nulls);
    } else if (vector instanceof DictionaryVector coded) {
      return new DictionaryVector(size, coded.codes(), coded.dictionary(), nulls);
    }
    @Nullable Object[] values = new Object[size];
    for (int row = 0; row < size; row++) {
      values[row] = nulls != null && nulls[row] ? null : vector.get(row);
    }
    return new ObjectVector(type, size, values);
  }
}
