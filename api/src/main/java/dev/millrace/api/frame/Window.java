package dev.millrace.api.frame;

import dev.millrace.api.plan.WindowCall;

/** Starts a {@link WindowSpec}, and names the bounds of its frame. */
public final class Window {
  private Window() {}

  public static WindowSpec partitionBy(String column, String... more) {
    return WindowSpec.ALL_ROWS.partitionBy(column, more);
  }

  public static WindowSpec partitionBy(Expr... keys) {
    return WindowSpec.ALL_ROWS.partitionBy(keys);
  }

  public static WindowSpec orderBy(String column, String... more) {
    return WindowSpec.ALL_ROWS.orderBy(column, more);
  }

  public static WindowSpec orderBy(Expr... keys) {
    return WindowSpec.ALL_ROWS.orderBy(keys);
  }

  public static long unboundedPreceding() {
    return WindowCall.Framed.UNBOUNDED_PRECEDING;
  }

  public static long unboundedFollowing() {
    return WindowCall.Framed.UNBOUNDED_FOLLOWING;
  }

  public static long currentRow() {
    return 0;
  }
}
