package dev.millrace.examples.duckdb;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import java.util.List;
import java.util.StringJoiner;

/** One column of a window. */
final class WindowSql {
  private WindowSql() {}

  static String of(Plan.Window window, WindowCall call, TermSql terms) {
    StringJoiner partition = new StringJoiner(", ", "PARTITION BY ", " ").setEmptyValue("");
    window.partitionBy().forEach(key -> partition.add(terms.of(key)));
    String over = " OVER (" + partition + terms.orderBy(window.orderBy(), key -> roomy(key, terms));
    if (call instanceof WindowCall.Framed framed) {
      String frame =
          " " + framed.unit() + " BETWEEN " + bound(framed.start()) + " AND " + bound(framed.end());
      return new AggregateSql(framed.aggregate(), terms, over + frame + ")").translate();
    }
    return SqlTypes.cast(positional(call, terms) + over + ")", call.type());
  }

  private static String positional(WindowCall call, TermSql terms) {
    if (call instanceof WindowCall.Shift shift) {
      return terms.fill(
          "lead({0}, " + shift.rows() + ", {1})", List.of(shift.value(), shift.fallback()));
    }
    return call instanceof WindowCall.Ntile ntile ? "ntile(" + ntile.buckets() + ")" : call + "()";
  }

  /** The key in a type that a range's bound can be added to without overflow. */
  private static String roomy(Term key, TermSql terms) {
    if (key.type() instanceof Type.Decimal decimal) {
      return SqlTypes.cast(
          terms.of(key), Type.decimal(Type.Decimal.MAX_PRECISION, decimal.scale()));
    }
    return key.type().kind().isIntegral()
        ? "CAST(" + terms.of(key) + " AS HUGEINT)"
        : terms.of(key);
  }

  private static String bound(long offset) {
    if (offset == 0) {
      return "CURRENT ROW";
    }
    boolean unbounded =
        offset == WindowCall.Framed.UNBOUNDED_PRECEDING
            || offset == WindowCall.Framed.UNBOUNDED_FOLLOWING;
    return (unbounded ? "UNBOUNDED" : Long.toString(Math.abs(offset)))
        + (offset < 0 ? " PRECEDING" : " FOLLOWING");
  }
}
