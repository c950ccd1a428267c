package dev.millrace.engine.local.spill;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.ObjectVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.expression.ValueOrder;
import dev.millrace.engine.local.term.Projection;
import dev.millrace.engine.local.vector.Longs;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.zip.CRC32C;

/** Sends rows with equal keys to the same part, whatever form their vectors have. */
public final class KeyHash {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final Projection keys;
  private final List<Boolean> nullsAreEqual;

  /** Keys whose nulls are equal, as those of groups are. */
  public KeyHash(List<Term> keys) {
    this(keys, Collections.nCopies(keys.size(), true));
  }

  /** A row with a null that equals nothing may go anywhere, so such rows are spread out. */
  public KeyHash(List<Term> keys, List<Boolean> nullsAreEqual) {
    this.keys = new Projection(keys);
    this.nullsAreEqual = nullsAreEqual;
  }

  boolean isEmpty() {
    return nullsAreEqual.isEmpty();
  }

  /** Each row's part. Another seed divides the rows of one part anew. */
  int[] parts(Batch rows, int count, int seed) {
    long[] hashes = new long[rows.rows()];
    Arrays.fill(hashes, mix(seed + 1L));
    Batch values = keys.apply(rows);
    for (int key = 0; key < nullsAreEqual.size(); key++) {
      Vector column = values.column(key);
      IntToLongFunction words = words(column);
      boolean spreadsNulls = !nullsAreEqual.get(key);
      for (int row = 0; row < hashes.length; row++) {
        hashes[row] =
            mix(
                hashes[row]
                    + (!column.isNull(row)
                        ? words.applyAsLong(row)
                        : spreadsNulls ? row : GOLDEN_RATIO));
      }
    }
    int[] parts = new int[hashes.length];
    Arrays.setAll(parts, row -> (int) (((hashes[row] >>> Integer.SIZE) * count) >>> Integer.SIZE));
    return parts;
  }

  /** A number for each value that is not null, the same for equal values. */
  private static IntToLongFunction words(Vector column) {
    if (column instanceof ObjectVector) {
      return row -> {
        Object value = requireNonNull(column.get(row));
        return value instanceof BigDecimal number
            ? number.unscaledValue().longValue()
            : ValueOrder.key(value, column.type()).hashCode();
      };
    } else if (column instanceof BytesVector || column instanceof DictionaryVector) {
      BytesVector text = BytesVector.flatten(column);
      CRC32C checksum = new CRC32C();
      return row -> {
        checksum.reset();
        checksum.update(
            text.data(), text.offsets()[row], text.offsets()[row + 1] - text.offsets()[row]);
        return checksum.getValue();
      };
    }
    long[] values = Longs.of(column);
    return row -> values[row];
  }

  private static long mix(long word) {
    long mixed = word * GOLDEN_RATIO;
    return (mixed ^ (mixed >>> Integer.SIZE)) * GOLDEN_RATIO;
  }
}
