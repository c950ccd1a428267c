package dev.millrace.examples.duckdb;

import dev.millrace.api.frame.Type;
import dev.millrace.api.frame.Type.Kind;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.Capabilities;
import java.math.RoundingMode;
import java.util.Set;

/** Casts. DuckDB reads and writes text by other rules than Spark, so most of those are left out. */
final class CastSql {
  static final String MICROS_OF_DAY = "(({0} % 86400000000 + 86400000000) % 86400000000)";

  private static final Set<Kind> MOMENTS = Set.of(Kind.DATE, Kind.TIMESTAMP, Kind.TIMESTAMP_NTZ);

  private CastSql() {}

  static boolean supports(Capabilities.Cast cast) {
    Kind from = cast.from();
    Kind to = cast.to();
    return (from == to && !from.isNested())
        || from == Kind.NULL
        || (isNumber(from) && isNumber(to))
        || (MOMENTS.contains(from) && MOMENTS.contains(to))
        || (from == Kind.STRING && to == Kind.BINARY)
        || (to == Kind.STRING && isNumber(from) && !from.isFloating());
  }

  static String of(Term.Call call) {
    Kind from = call.arguments().get(0).type().kind();
    String cast =
        call.function()
            + "("
            + prepared(from, call.type())
            + " AS "
            + SqlTypes.name(call.type())
            + ")";
    // Spark has no decimal for NaN or infinity, and gives null.
    return from.isFloating() && call.type() instanceof Type.Decimal
        ? "CASE WHEN isfinite({0}) THEN " + cast + " END"
        : cast;
  }

  /** A whole double as a long, with the nearest long for one beyond their range. */
  static String saturated(String whole) {
    return "CASE WHEN "
        + whole
        + " >= 9223372036854775807 THEN 9223372036854775807 WHEN "
        + whole
        + " <= -9223372036854775807 THEN -9223372036854775807 - 1 ELSE CAST("
        + whole
        + " AS BIGINT) END";
  }

  /** A value that DuckDB's own cast then takes to Spark's result. */
  private static String prepared(Kind from, Type type) {
    Kind to = type.kind();
    boolean fractional = from.isFloating() || from == Kind.DECIMAL;
    if (from == Kind.NULL) {
      return "NULL";
    } else if (from == Kind.DATE) {
      return "CAST({0} AS HUGEINT) * 86400000000";
    } else if (to == Kind.DATE) {
      return "(CAST({0} AS HUGEINT) - " + MICROS_OF_DAY + ") // 86400000000";
    } else if (to == Kind.BINARY) {
      return "encode({0})";
    } else if (fractional && type instanceof Type.Decimal decimal) {
      return NumberSql.round(
          NumberSql.digits(from.isFloating()), "" + decimal.scale(), RoundingMode.HALF_UP);
    } else if (from == Kind.DECIMAL && to != Kind.BOOLEAN) {
      // As text, a decimal reaches the nearest double; DuckDB leaves out the zero of 0.5.
      return to.isIntegral()
          ? "trunc({0})"
          : "regexp_replace(CAST({0} AS VARCHAR), '^(-?)\\.', '\\10.')";
    } else if (from.isFloating() && to.isIntegral()) {
      return "CASE WHEN abs({0}) <= 9223372036854775807 THEN CAST("
          + saturated("trunc({0})")
          + " AS VARCHAR) ELSE CAST({0} AS VARCHAR) END";
    } else if (from == Kind.DOUBLE && to == Kind.FLOAT) {
      return "coalesce(TRY_CAST({0} AS FLOAT), {0} * CAST('inf' AS DOUBLE))";
    }
    return "{0}";
  }

  private static boolean isNumber(Kind kind) {
    return kind.isNumeric() || kind == Kind.BOOLEAN;
  }
}
