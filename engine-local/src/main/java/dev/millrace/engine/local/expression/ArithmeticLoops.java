package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.DoubleVector;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import org.jspecify.annotations.Nullable;

/** Arithmetic on primitive arrays. Each operator has its own loop, which the JIT can unroll. */
final class ArithmeticLoops {
  private ArithmeticLoops() {}

  static Loop of(Term.Call call) {
    return arguments -> apply(call.function(), call.type(), arguments[0], arguments[1]);
  }

  /** DATE_ADD and DATE_DIFF, which are sums and differences of day numbers. */
  static Loop days(Term.Call call) {
    ScalarFunction operator =
        call.function() == ScalarFunction.DATE_ADD ? ScalarFunction.ADD : ScalarFunction.SUBTRACT;
    return arguments -> apply(operator, call.type(), arguments[0], arguments[1]);
  }

  private static @Nullable Vector apply(
      ScalarFunction operator, Type type, Vector left, Vector right) {
    int size = left.size();
    boolean[] nulls = NullMasks.anyOf(left, right);
    if (left instanceof DoubleVector a && right instanceof DoubleVector b) {
      double[] result = doubles(operator, a.values(), b.values(), size, nulls);
      return CastLoops.floating(type, result, nulls);
    }
    if (left instanceof LongVector a && right instanceof LongVector b) {
      long[] result =
          type instanceof Type.Decimal decimal
              ? DecimalLoops.apply(operator, a, b, decimal, nulls)
              : longs(operator, a.values(), b.values(), size, nulls);
      return new LongVector(type, size, result, nulls);
    }
    if (left instanceof IntVector a && right instanceof IntVector b) {
      return CastLoops.narrow(type, ints(operator, a.values(), b.values(), size, nulls), nulls);
    }
    return null;
  }

  private static int[] ints(
      ScalarFunction operator, int[] a, int[] b, int size, boolean @Nullable [] nulls) {
    int[] result = new int[size];
    switch (operator) {
      case ADD -> {
        for (int i = 0; i < size; i++) {
          result[i] = Math.addExact(a[i], b[i]);
        }
      }
      case SUBTRACT -> {
        for (int i = 0; i < size; i++) {
          result[i] = Math.subtractExact(a[i], b[i]);
        }
      }
      case MULTIPLY -> {
        for (int i = 0; i < size; i++) {
          result[i] = Math.multiplyExact(a[i], b[i]);
        }
      }
      default -> {
        for (int i = 0; i < size; i++) {
          result[i] = nulls != null && nulls[i] ? 0 : a[i] % b[i];
        }
      }
    }
    return result;
  }

  /** Any operator but DIVIDE. */
  static long[] longs(
      ScalarFunction operator, long[] a, long[] b, int size, boolean @Nullable [] nulls) {
    long[] result = new long[size];
    switch (operator) {
      case ADD -> {
        for (int i = 0; i < size; i++) {
          result[i] = Math.addExact(a[i], b[i]);
        }
      }
      case SUBTRACT -> {
        for (int i = 0; i < size; i++) {
          result[i] = Math.subtractExact(a[i], b[i]);
        }
      }
      case MULTIPLY -> {
        for (int i = 0; i < size; i++) {
          result[i] = Math.multiplyExact(a[i], b[i]);
        }
      }
      default -> {
        for (int i = 0; i < size; i++) {
          result[i] = nulls != null && nulls[i] ? 0 : a[i] % b[i];
        }
      }
    }
    return result;
  }

  private static double[] doubles(
      ScalarFunction operator, double[] a, double[] b, int size, boolean @Nullable [] nulls) {
    double[] result = new double[size];
    switch (operator) {
      case ADD -> {
        for (int i = 0; i < size; i++) {
          result[i] = a[i] + b[i];
        }
      }
      case SUBTRACT -> {
        for (int i = 0; i < size; i++) {
          result[i] = a[i] - b[i];
        }
      }
      case MULTIPLY -> {
        for (int i = 0; i < size; i++) {
          result[i] = a[i] * b[i];
        }
      }
      default -> {
        for (int i = 0; i < size; i++) {
          if (b[i] == 0 && (nulls == null || !nulls[i])) {
            throw new ArithmeticException();
          }
          result[i] = operator == ScalarFunction.DIVIDE ? a[i] / b[i] : a[i] % b[i];
        }
      }
    }
    return result;
  }
}
