package dev.millrace.engine.spark.translate;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import org.apache.spark.sql.types.Decimal;

/**
 * Decimal arithmetic on unscaled longs, for generated code to call. A result that does not fit is
 * {@link #TOO_WIDE}, and so is all that is computed from it.
 */
public final class Unscaled {
  static final long TOO_WIDE = Long.MIN_VALUE;

  private Unscaled() {}

  public static long add(long a, long b) {
    long sum = a + b;
    return a == TOO_WIDE || b == TOO_WIDE || ((a ^ sum) & (b ^ sum)) < 0 ? TOO_WIDE : sum;
  }

  /** The least long is its own negation. */
  public static long subtract(long a, long b) {
    return add(a, -b);
  }

  public static long multiply(long a, long b) {
    long product = a * b;
    return a == TOO_WIDE || b == TOO_WIDE || Math.multiplyHigh(a, b) != product >> 63
        ? TOO_WIDE
        : product;
  }

  /** The lower half of a value's 128 bits. */
  public static long low(Decimal value, int scale) {
    return unscaled(value, scale).longValue();
  }

  public static long high(Decimal value, int scale) {
    return unscaled(value, scale).shiftRight(Long.SIZE).longValueExact();
  }

  /** The upper half of the sum of two values of 128 bits. */
  public static long highOfSum(long high, long low, long otherHigh, long otherLow) {
    long carry = Long.compareUnsigned(low + otherLow, low) < 0 ? 1 : 0;
    return Math.addExact(high, otherHigh + carry);
  }

  /** The value of 128 bits at {@code scale}, divided, as a decimal of the result's type. */
  public static Decimal quotient(
      long high, long low, int scale, long divisor, int resultPrecision, int resultScale) {
    BigDecimal total =
        high == low >> 63
            ? BigDecimal.valueOf(low, scale)
            : new BigDecimal(
                new BigInteger(
                    ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array()),
                scale);
    BigDecimal result =
        divisor == 1
            ? total.setScale(resultScale)
            : total.divide(BigDecimal.valueOf(divisor), resultScale, RoundingMode.HALF_UP);
    if (result.precision() > resultPrecision) {
      throw new ArithmeticException("Overflow in sum of decimals");
    }
    return Decimal.apply(result, resultPrecision, resultScale);
  }

  private static BigInteger unscaled(Decimal value, int scale) {
    return value.toJavaBigDecimal().setScale(scale).unscaledValue();
  }
}
