package dev.millrace.api.batch;

import dev.millrace.api.frame.Type;
import org.jspecify.annotations.Nullable;

/** Doubles, and floats widened exactly. */
public final class DoubleVector extends Vector {
  private final double[] values;

  public DoubleVector(Type type, int size, double[] values, boolean @Nullable [] nulls) {
    super(type, size, nulls);
    this.values = values;
  }

  public double[] values() {
    return values;
  }

  @Override
  Object value(int row) {
    if (type().kind() == Type.Kind.FLOAT) {
      return (float) values[row];
    }
    return values[row];
  }

  @Override
  Vector take(int[] rows, int count, boolean @Nullable [] takenNulls) {
    double[] taken = new double[count];
    for (int i = 0; i < count; i++) {
      taken[i] = values[rows[i]];
    }
    return new DoubleVector(type(), count, taken, takenNulls);
  }
}
