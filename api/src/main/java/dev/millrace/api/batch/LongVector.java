package dev.millrace.api.batch;

import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Longs, timestamps as microseconds since 1970, and decimals as unscaled values. */
public final class LongVector extends Vector {
  private final long[] values;

  public LongVector(Type type, int size, long[] values, boolean @Nullable [] nulls) {
    super(type, size, nulls);
    this.values = values;
  }

  public long[] values() {
    return values;
  }

  @Override
  Object value(int row) {
    return switch (type().kind()) {
      case DECIMAL -> BigDecimal.valueOf(values[row], ((Type.Decimal) type()).scale());
      case TIMESTAMP -> Micros.toInstant(values[row]);
      case TIMESTAMP_NTZ -> Micros.toDateTime(values[row]);
      default -> Long.valueOf(values[row]);
    };
  }

  @Override
  Vector take(int[] rows, int count, boolean @Nullable [] takenNulls) {
    long[] taken = new long[count];
    for (int i = 0; i < count; i++) {
      taken[i] = values[rows[i]];
    }
    return new LongVector(type(), count, taken, takenNulls);
  }
}
