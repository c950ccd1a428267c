package dev.millrace.api.batch;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.Type;
import org.jspecify.annotations.Nullable;

/** Wide decimals and nested values, as the Java objects that {@link Type} lists. */
public final class ObjectVector extends Vector {
  private final @Nullable Object[] values;

  public ObjectVector(Type type, int size, @Nullable Object[] values) {
    super(type, size, nullsOf(values, size));
    this.values = values;
  }

  private static boolean @Nullable [] nullsOf(@Nullable Object[] values, int size) {
    boolean[] nulls = null;
    for (int row = 0; row < size; row++) {
      if (values[row] == null) {
        nulls = nulls == null ? new boolean[size] : nulls;
        nulls[row] = true;
      }
    }
    return nulls;
  }

  @Override
  Object value(int row) {
    return requireNonNull(values[row]);
  }

  @Override
  Vector take(int[] rows, int count, boolean @Nullable [] takenNulls) {
    @Nullable Object[] taken = new Object[count];
    for (int i = 0; i < count; i++) {
      taken[i] = values[rows[i]];
    }
    return new ObjectVector(type(), count, taken);
  }
}
