package dev.millrace.api.frame;

import dev.millrace.api.plan.ScalarFunction;

/** Functions of numbers. Import them through {@link Functions}. */
public abstract sealed class MathFunctions extends NestedFunctions permits TextFunctions {
  MathFunctions() {}

  public static Expr abs(Expr number) {
    return Node.call(ScalarFunction.ABS, number);
  }

  public static Expr negate(Expr number) {
    return number.negate();
  }

  public static Expr round(Expr number) {
    return round(number, 0);
  }

  /** Rounds halves away from zero. Negative digits round to tens, hundreds and so on. */
  public static Expr round(Expr number, int digits) {
    return Node.call(ScalarFunction.ROUND, number, digits);
  }

  public static Expr bround(Expr number) {
    return bround(number, 0);
  }

  /** Rounds halves to the even neighbour. */
  public static Expr bround(Expr number, int digits) {
    return Node.call(ScalarFunction.BROUND, number, digits);
  }

  public static Expr floor(Expr number) {
    return Node.call(ScalarFunction.FLOOR, number);
  }

  public static Expr ceil(Expr number) {
    return Node.call(ScalarFunction.CEIL, number);
  }

  public static Expr signum(Expr number) {
    return Node.call(ScalarFunction.SIGNUM, number);
  }

  public static Expr sqrt(Expr number) {
    return Node.call(ScalarFunction.SQRT, number);
  }

  public static Expr exp(Expr number) {
    return Node.call(ScalarFunction.EXP, number);
  }

  /** The natural logarithm. All logarithms are null at and below zero. */
  public static Expr log(Expr number) {
    return Node.call(ScalarFunction.LN, number);
  }

  public static Expr log10(Expr number) {
    return Node.call(ScalarFunction.LOG10, number);
  }

  public static Expr log2(Expr number) {
    return Node.call(ScalarFunction.LOG2, number);
  }

  public static Expr pow(Expr base, Object exponent) {
    return Node.call(ScalarFunction.POW, base, exponent);
  }

  public static Expr sin(Expr radians) {
    return Node.call(ScalarFunction.SIN, radians);
  }

  public static Expr cos(Expr radians) {
    return Node.call(ScalarFunction.COS, radians);
  }

  public static Expr tan(Expr radians) {
    return Node.call(ScalarFunction.TAN, radians);
  }

  public static Expr asin(Expr number) {
    return Node.call(ScalarFunction.ASIN, number);
  }

  public static Expr acos(Expr number) {
    return Node.call(ScalarFunction.ACOS, number);
  }

  public static Expr atan(Expr number) {
    return Node.call(ScalarFunction.ATAN, number);
  }

  public static Expr atan2(Expr y, Object x) {
    return Node.call(ScalarFunction.ATAN2, y, x);
  }

  public static Expr radians(Expr degrees) {
    return Node.shorthand(
        "radians", degrees.cast(Type.DOUBLE).multiply(Math.toRadians(1)), degrees);
  }

  public static Expr degrees(Expr radians) {
    return Node.shorthand(
        "degrees", radians.cast(Type.DOUBLE).multiply(Math.toDegrees(1)), radians);
  }

  /** The remainder, never negative for a positive divisor. */
  public static Expr pmod(Expr dividend, Object divisor) {
    return Node.shorthand(
        "pmod",
        when(dividend.mod(divisor).lt(0), dividend.mod(divisor).plus(divisor).mod(divisor))
            .otherwise(dividend.mod(divisor)),
        dividend,
        divisor);
  }

  /** Null where the divisor is zero. */
  public static Expr tryDivide(Expr dividend, Object divisor) {
    return Node.shorthand(
        "try_divide", dividend.divide(nullif(lit(divisor), 0)), dividend, divisor);
  }
}
