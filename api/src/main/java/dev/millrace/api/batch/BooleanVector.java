package dev.millrace.api.batch;

import dev.millrace.api.frame.Type;
import org.jspecify.annotations.Nullable;

public final class BooleanVector extends Vector {
  private final boolean[] values;

  public BooleanVector(int size, boolean[] values, boolean @Nullable [] nulls) {
    super(Type.BOOLEAN, size, nulls);
    this.values = values;
  }

  public boolean[] values() {
    return values;
  }

  @Override
  Object value(int row) {
    return values[row];
  }

  @Override
  Vector take(int[] rows, int count, boolean @Nullable [] takenNulls) {
    return new BooleanVector(count, gather(values, rows, count), takenNulls);
  }
}
