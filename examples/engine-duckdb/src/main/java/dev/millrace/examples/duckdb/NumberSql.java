package dev.millrace.examples.duckdb;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.math.RoundingMode;

/** Arithmetic and rounding. Where DuckDB would go through a double, Java computes the digits. */
final class NumberSql {
  private NumberSql() {}

  static String arithmetic(Term.Call call) {
    String operator =
        switch (call.function()) {
          case ADD -> "+";
          case SUBTRACT -> "-";
          case MULTIPLY -> "*";
          case DIVIDE -> "/";
          default -> "%";
        };
    boolean divides = operator.equals("/") || operator.equals("%");
    String result = "{0} " + operator + " {1}";
    if (call.type() instanceof Type.Decimal type) {
      result =
          divides || !isExactInSql(call, type)
              ? exactly("{0}", operator, "{1}", type)
              : widened(call, 0) + operator + widened(call, 1);
    } else if (divides && call.type().kind().isIntegral()) {
      // In its own type, the least value overflows when divided by -1.
      result = "CAST({0} AS HUGEINT) % {1}";
    }
    return divides
        ? "CASE WHEN {1} = 0 AND {0} IS NOT NULL THEN "
            + SqlErrors.DIVISION_BY_ZERO
            + " ELSE "
            + result
            + " END"
        : result;
  }

  /** Decimal arithmetic rounded half up. The cast from text fails if the result does not fit. */
  static String exactly(String left, String operator, String right, Type.Decimal type) {
    return SqlTypes.cast(
        "java_arithmetic("
            + text(left)
            + ", '"
            + operator
            + "', "
            + text(right)
            + ", '"
            + type.scale()
            + "')",
        type);
  }

  static String rounding(Term.Call call) {
    boolean toWhole = call.arguments().size() == 1;
    boolean floating = call.arguments().get(0).type().kind().isFloating();
    if (toWhole && floating) {
      String whole = call.function() == ScalarFunction.FLOOR ? "floor({0})" : "ceil({0})";
      return "CASE WHEN isnan({0}) THEN 0 ELSE " + CastSql.saturated(whole) + " END";
    }
    RoundingMode mode =
        switch (call.function()) {
          case ROUND -> RoundingMode.HALF_UP;
          case BROUND -> RoundingMode.HALF_EVEN;
          case FLOOR -> RoundingMode.FLOOR;
          default -> RoundingMode.CEILING;
        };
    String rounded =
        SqlTypes.cast(round(digits(floating), toWhole ? "0" : "{1}", mode), call.type());
    return floating ? "CASE WHEN isfinite({0}) THEN " + rounded + " ELSE {0} END" : rounded;
  }

  static String round(String digits, String scale, RoundingMode mode) {
    return "java_round(" + digits + ", " + text(scale) + ", '" + mode + "')";
  }

  /** The first argument, a finite number, as text with the digits that Spark sees in it. */
  static String digits(boolean floating) {
    return floating ? "java_digits(" + text("CAST({0} AS DOUBLE)") + ")" : text("{0}");
  }

  static String text(String sql) {
    return SqlTypes.cast(sql, Type.STRING);
  }

  /** A product that keeps all its fraction digits, or a sum that cannot overflow. */
  private static boolean isExactInSql(Term.Call call, Type.Decimal type) {
    return call.function() == ScalarFunction.MULTIPLY
        ? type.scale() == scale(call, 0) + scale(call, 1)
        : type.precision() < Type.Decimal.MAX_PRECISION;
  }

  /** DuckDB keeps a result to 18 digits unless an operand has more. */
  private static String widened(Term.Call call, int position) {
    return SqlTypes.cast(
        "{" + position + "}",
        Type.decimal(((Type.Decimal) call.type()).precision(), scale(call, position)));
  }

  private static int scale(Term.Call call, int position) {
    return ((Type.Decimal) call.arguments().get(position).type()).scale();
  }
}
