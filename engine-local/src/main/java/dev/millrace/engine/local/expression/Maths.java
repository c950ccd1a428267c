package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.DoubleVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Functions of doubles. Each uses {@code Math} or {@code StrictMath} as Spark does. */
final class Maths {
  private Maths() {}

  static UnaryOperator<Vector> of(DoubleUnaryOperator function) {
    return vector -> apply(function, vector, vector.nulls());
  }

  static UnaryOperator<Vector> logarithm(DoubleUnaryOperator function) {
    return vector -> {
      double[] values = ((DoubleVector) vector).values();
      boolean[] nulls = new boolean[vector.size()];
      for (int row = 0; row < nulls.length; row++) {
        nulls[row] = vector.isNull(row) || values[row] <= 0;
      }
      return apply(function, vector, nulls);
    };
  }

  static Object pow(Object[] values) {
    return StrictMath.pow((Double) values[0], (Double) values[1]);
  }

  static Object atan2(Object[] values) {
    // Adding zero turns -0.0 into 0.0.
    return Math.atan2((Double) values[0] + 0.0, (Double) values[1] + 0.0);
  }

  private static Vector apply(
      DoubleUnaryOperator function, Vector vector, boolean @Nullable [] nulls) {
    double[] values = ((DoubleVector) vector).values();
    double[] result = new double[vector.size()];
    for (int row = 0; row < result.length; row++) {
      result[row] = function.applyAsDouble(values[row]);
    }
    return new DoubleVector(Type.DOUBLE, result.length, result, nulls);
  }
}
