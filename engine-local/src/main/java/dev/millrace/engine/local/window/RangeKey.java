package dev.millrace.engine.local.window;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.DoubleVector;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.SortKey;
import dev.millrace.engine.local.vector.Longs;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The one order key of a range frame with offsets. */
final class RangeKey {
  private final SortKey key;
  private final Vector values;
  private final long @Nullable [] longs;
  private final long unit;

  RangeKey(SortKey key, Vector values) {
    this.key = key;
    this.values = values;
    int scale = values.type() instanceof Type.Decimal decimal ? decimal.scale() : 0;
    boolean inLongs = values instanceof IntVector || (values instanceof LongVector && scale <= 18);
    this.longs = inLongs ? Longs.of(values) : null;
    this.unit = inLongs ? BigInteger.TEN.pow(scale).longValueExact() : 1;
  }

  /**
   * Where {@code row} lies in the order, against the point {@code offset} after {@code current}.
   */
  int compare(int row, int current, long offset) {
    if (values.isNull(row) || values.isNull(current)) {
      return Boolean.compare(values.isNull(row), values.isNull(current))
          * (key.nullsFirst() ? -1 : 1);
    }
    return key.ascending()
        ? compareValues(row, current, offset)
        : -compareValues(row, current, -offset);
  }

  private int compareValues(int row, int current, long offset) {
    if (values instanceof DoubleVector doubles) {
      double base = doubles.values()[current];
      double bound =
          values.type().kind() == Type.Kind.FLOAT
              ? (double) ((float) base + (float) offset)
              : base + (double) offset;
      return Double.compare(doubles.values()[row] + 0.0, bound + 0.0);
    }
    if (longs != null) {
      long step = offset * unit;
      long bound = longs[current] + step;
      if (Math.multiplyHigh(offset, unit) == (step >> 63)
          && ((longs[current] ^ bound) & (step ^ bound)) >= 0) {
        return Long.compare(longs[row], bound);
      }
    }
    return exact(row).compareTo(exact(current).add(BigDecimal.valueOf(offset)));
  }

  private BigDecimal exact(int row) {
    return values.get(row) instanceof BigDecimal decimal
        ? decimal
        : BigDecimal.valueOf(requireNonNull(longs)[row]);
  }
}
