package dev.millrace.sql.function;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Window;

/** Functions of a row's place in a window. */
enum WindowFunction implements SqlFunction {
  ROW_NUMBER,
  RANK,
  DENSE_RANK,
  PERCENT_RANK,
  CUME_DIST,
  NTILE,
  LAG,
  LEAD,
  FIRST,
  FIRST_VALUE,
  LAST,
  LAST_VALUE,
  NTH_VALUE;

  @Override
  public Kind kind() {
    return Kind.WINDOW;
  }

  @Override
  public Expr apply(Call call) {
    Call.Over over =
        call.over()
            .orElseThrow(
                () ->
                    new SchemaException(
                        call.name()
                            + " depends on the order of rows. Give it OVER (ORDER BY ...), or use any_value, min_by or max_by"));
    return switch (this) {
      case ROW_NUMBER -> Functions.rowNumber();
      case RANK -> Functions.rank();
      case DENSE_RANK -> Functions.denseRank();
      case PERCENT_RANK -> Functions.percentRank();
      case CUME_DIST -> Functions.cumeDist();
      case NTILE -> Functions.ntile(call.integer(0, 1));
      case LAG -> Functions.lag(call.get(0), call.integer(1, 1), call.get(2, null));
      case LEAD -> Functions.lead(call.get(0), call.integer(1, 1), call.get(2, null));
      case FIRST, FIRST_VALUE -> Functions.first(call.get(0), ignoresNulls(call));
      case LAST, LAST_VALUE -> Functions.last(call.get(0), ignoresNulls(call));
      case NTH_VALUE -> nth(call, over);
    };
  }

  static boolean ignoresNulls(Call call) {
    boolean asArgument = call.size() > 1 && call.constant(1, Boolean.class);
    return call.has(Call.Clause.IGNORE_NULLS) || asArgument;
  }

  /** The value of the one row whose number is n, where the frame reaches that row. */
  private static Expr nth(Call call, Call.Over over) {
    int n = call.constant(1, Integer.class);
    if (!over.fromStart() || n < 1) {
      throw new SchemaException(
          "nth_value needs a place from 1, and a frame that starts at UNBOUNDED PRECEDING");
    }
    Expr value = call.get(0);
    Expr counts = call.has(Call.Clause.IGNORE_NULLS) ? value.isNotNull() : Functions.lit(true);
    Expr place =
        Functions.countIf(counts)
            .over(over.window().rowsBetween(Window.unboundedPreceding(), Window.currentRow()));
    return Functions.maxBy(value, Functions.when(counts.and(place.eq(n)), true));
  }
}
