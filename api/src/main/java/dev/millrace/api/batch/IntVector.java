package dev.millrace.api.batch;

import dev.millrace.api.frame.Type;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Bytes, shorts, ints, and dates as days since 1970. */
public final class IntVector extends Vector {
  private final int[] values;

  public IntVector(Type type, int size, int[] values, boolean @Nullable [] nulls) {
    super(type, size, nulls);
    this.values = values;
  }

  public int[] values() {
    return values;
  }

  @Override
  Object value(int row) {
    return switch (type().kind()) {
      case BYTE -> Byte.valueOf((byte) values[row]);
      case SHORT -> Short.valueOf((short) values[row]);
      case DATE -> LocalDate.ofEpochDay(values[row]);
      default -> Integer.valueOf(values[row]);
    };
  }

  @Override
  Vector take(int[] rows, int count, boolean @Nullable [] takenNulls) {
    return new IntVector(type(), count, gather(values, rows, count), takenNulls);
  }
}
