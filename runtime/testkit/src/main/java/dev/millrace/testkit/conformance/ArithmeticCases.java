package dev.millrace.testkit.conformance;

import static dev.millrace.api.frame.DataException.Kind.DIVISION_BY_ZERO;
import static dev.millrace.api.frame.DataException.Kind.OVERFLOW;
import static dev.millrace.api.frame.Functions.abs;
import static dev.millrace.api.frame.Functions.acos;
import static dev.millrace.api.frame.Functions.asin;
import static dev.millrace.api.frame.Functions.atan;
import static dev.millrace.api.frame.Functions.atan2;
import static dev.millrace.api.frame.Functions.bround;
import static dev.millrace.api.frame.Functions.ceil;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.cos;
import static dev.millrace.api.frame.Functions.degrees;
import static dev.millrace.api.frame.Functions.exp;
import static dev.millrace.api.frame.Functions.floor;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.log;
import static dev.millrace.api.frame.Functions.log10;
import static dev.millrace.api.frame.Functions.log2;
import static dev.millrace.api.frame.Functions.nanvl;
import static dev.millrace.api.frame.Functions.negate;
import static dev.millrace.api.frame.Functions.pmod;
import static dev.millrace.api.frame.Functions.pow;
import static dev.millrace.api.frame.Functions.radians;
import static dev.millrace.api.frame.Functions.round;
import static dev.millrace.api.frame.Functions.signum;
import static dev.millrace.api.frame.Functions.sin;
import static dev.millrace.api.frame.Functions.sqrt;
import static dev.millrace.api.frame.Functions.tan;
import static dev.millrace.api.frame.Functions.tryDivide;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;

/** Operators and mathematical functions. */
final class ArithmeticCases extends Topic {
  private static final Expr A = col("a");
  private static final Expr B = col("b");
  private static final String NINES = "9".repeat(38);

  @Override
  void define() {
    over(
            "a: int, b: int, tiny: byte, big: long, f: float",
            of(7, 2, 3, 9007199254740993L, 1.5),
            of(-7, 2, -3, -1, -0.25),
            of(null, 0, null, null, null))
        .expect(A.plus(B), "int", 9, -5, null)
        .expect(A.minus(B), "int", 5, -9, null)
        .expect(A.multiply(B), "int", 14, -14, null)
        .expect(A.divide(2), "double", 3.5, -3.5, null)
        .expect(A.mod(2), "int", 1, -1, null)
        .expect(pmod(A, 3), "int", 1, 2, null)
        .expect(tryDivide(lit(1), B), "double", 0.5, 0.5, null)
        .expect(negate(A), "int", -7, 7, null)
        .expect(abs(A), "int", 7, 7, null)
        .expect(col("tiny").multiply(col("tiny")), "byte", 9, 9, null)
        .expect(col("big").plus(A), "long", 9007199254741000L, -8, null)
        .expect(col("f").plus(col("f")), "float", 3, -0.5, null)
        .expect(col("f").multiply(A), "double", 10.5, 1.75, null)
        .expect(A.plus("1"), "long", 8, -6, null)
        .expect(A.plus(null), "int", null, null, null)
        .expect(round(A, -1), "int", 10, -10, null)
        .expect(floor(col("big")), "long", 9007199254740993L, -1, null);
    decimals();
    doubles();
    errors();
  }

  private void decimals() {
    over(
            "a: decimal(10,2), b: decimal(5,3), wide: decimal(38,10), n: int",
            of("0.10", "0.200", "1234567890123456789012.0123456789", 3),
            of("-2.50", "3.000", "-0.0000000005", -2),
            of(null, "1.000", null, 1))
        .expect(A.plus(B), "decimal(12,3)", "0.3", "0.5", null)
        .expect(A.minus(B), "decimal(12,3)", "-0.1", "-5.5", null)
        .expect(A.multiply(B), "decimal(16,5)", "0.02", "-7.5", null)
        .expect(A.divide(B), "decimal(19,8)", "0.5", "-0.83333333", null)
        .expect(A.mod(B), "decimal(5,3)", "0.1", "-2.5", null)
        .expect(A.multiply(100), "decimal(14,2)", 10, -250, null)
        .expect(A.multiply(col("n")), "decimal(21,2)", "0.3", 5, null)
        .expect(A.plus(0.5), "double", 0.6, -2, null)
        .expect(A.negate(), "decimal(10,2)", "-0.1", "2.5", null)
        .expect(abs(A), "decimal(10,2)", "0.1", "2.5", null)
        .expect(
            col("wide").plus(col("wide")),
            "decimal(38,9)",
            "2469135780246913578024.024691358",
            "-0.000000001",
            null)
        .expect(col("wide").multiply(A), "decimal(38,6)", "123456789012345678901.201235", 0, null)
        .expect(
            col("wide").divide(3),
            "decimal(38,10)",
            "411522630041152263004.0041152263",
            "-0.0000000002",
            null)
        .expect(round(A), "decimal(9,0)", 0, -3, null)
        .expect(bround(A), "decimal(9,0)", 0, -2, null)
        .expect(round(B, 5), "decimal(6,3)", "0.2", 3, 1)
        .expect(round(col("wide"), -2), "decimal(29,0)", "1234567890123456789000", 0, null)
        .expect(floor(A), "decimal(9,0)", 0, -3, null)
        .expect(ceil(A), "decimal(9,0)", 1, -2, null);
  }

  private void doubles() {
    over("a: double", of(2.5), of(-1.0), of(0.0), of(NAN), of((Object) null))
        .expect(round(A), "double", 3, -1, 0, NAN, null)
        .expect(bround(A), "double", 2, -1, 0, NAN, null)
        .expect(round(A.multiply(0.402), 2), "double", 1.01, -0.4, 0, NAN, null)
        .expect(floor(nanvl(A, 0)), "long", 2, -1, 0, 0, null)
        .expect(ceil(nanvl(A, 0)), "long", 3, -1, 0, 0, null)
        .expect(A.mod(2), "double", 0.5, -1, 0, NAN, null)
        .expect(signum(A), "double", 1, -1, 0, NAN, null)
        .expect(sqrt(A), "double", Math.sqrt(2.5), NAN, 0, NAN, null)
        .expect(exp(A), "double", Math.exp(2.5), Math.exp(-1), 1, NAN, null)
        .expect(log(A), "double", Math.log(2.5), null, null, NAN, null)
        .expect(log10(A.multiply(40)), "double", 2, null, null, NAN, null)
        .expect(log2(A.plus(1.5)), "double", 2, -1, Math.log(1.5) / Math.log(2), NAN, null)
        .expect(pow(A, 2), "double", 6.25, 1, 0, NAN, null)
        .expect(sin(A), "double", Math.sin(2.5), Math.sin(-1), 0, NAN, null)
        .expect(cos(A), "double", Math.cos(2.5), Math.cos(-1), 1, NAN, null)
        .expect(tan(A), "double", Math.tan(2.5), Math.tan(-1), 0, NAN, null)
        .expect(asin(A), "double", NAN, -Math.PI / 2, 0, NAN, null)
        .expect(acos(A), "double", NAN, Math.PI, Math.PI / 2, NAN, null)
        .expect(atan(A), "double", Math.atan(2.5), -Math.PI / 4, 0, NAN, null)
        .expect(atan2(A, 1), "double", Math.atan(2.5), -Math.PI / 4, 0, NAN, null)
        .expect(radians(A), "double", Math.toRadians(2.5), Math.toRadians(-1), 0, NAN, null)
        .expect(degrees(A), "double", Math.toDegrees(2.5), Math.toDegrees(-1), 0, NAN, null)
        .expect(A.multiply(Double.MAX_VALUE), "double", INFINITY, -Double.MAX_VALUE, 0, NAN, null);
  }

  private void errors() {
    Frame limits =
        table(
            "a: int, b: long, zero: int, wide: decimal(38,0), d: double, tiny: byte",
            of(Integer.MAX_VALUE, Long.MIN_VALUE, 0, NINES, 0, 127));
    fails(limits, A.plus(1), OVERFLOW);
    fails(limits, B.multiply(2L), OVERFLOW);
    fails(limits, abs(B), OVERFLOW);
    fails(limits, col("tiny").plus(col("tiny")), OVERFLOW);
    fails(limits, col("wide").plus(1), OVERFLOW);
    fails(limits, lit(7).divide(col("zero")), DIVISION_BY_ZERO, "zero");
    fails(limits, A.mod(col("zero")), DIVISION_BY_ZERO);
    fails(limits, lit(1.0).divide(col("d")), DIVISION_BY_ZERO);
  }
}
