package dev.millrace.api.frame;

import dev.millrace.api.plan.WindowCall;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a function sees {@link Expr#over over} each row. With no frame given, that is the
 * whole partition or, with an order, its rows up to the current one and that one's ties.
 */
public final class WindowSpec {
  static final WindowSpec ALL_ROWS = new WindowSpec(List.of(), List.of(), null);

  /** Both ends are inclusive and relative to the current row. */
  record Bounds(WindowCall.Unit unit, long start, long end) {
    static final Bounds WHOLE =
        new Bounds(WindowCall.Unit.ROWS, Window.unboundedPreceding(), Window.unboundedFollowing());
    static final Bounds SO_FAR = new Bounds(WindowCall.Unit.RANGE, Window.unboundedPreceding(), 0);

    Bounds {
      if (start > end
          || start == Window.unboundedFollowing()
          || end == Window.unboundedPreceding()) {
        throw new SchemaException(
            "a window frame from "
                + start
                + " to "
                + end
                + " is always empty; rows before the current one are negative");
      }
    }

    /** The distances other than none and unbounded. */
    LongStream offsets() {
      return LongStream.of(start, end).filter(bound -> bound != 0 && !isUnbounded(bound));
    }

    @Override
    public String toString() {
      return unit + " BETWEEN " + describe(start) + " AND " + describe(end);
    }

    private static boolean isUnbounded(long bound) {
      return bound == Window.unboundedPreceding() || bound == Window.unboundedFollowing();
    }

    private static String describe(long bound) {
      String distance = isUnbounded(bound) ? "UNBOUNDED" : Long.toString(Math.abs(bound));
      return bound == 0 ? "CURRENT ROW" : distance + (bound < 0 ? " PRECEDING" : " FOLLOWING");
    }
  }

  private final List<Node> partitions;
  private final List<Node> order;
  private final @Nullable Bounds bounds;

  private WindowSpec(List<Node> partitions, List<Node> order, @Nullable Bounds bounds) {
    this.partitions = partitions;
    this.order = order;
    this.bounds = bounds;
  }

  public WindowSpec partitionBy(String column, String... more) {
    return new WindowSpec(Node.columns(column, more), order, bounds);
  }

  public WindowSpec partitionBy(Expr... keys) {
    return new WindowSpec(Node.columns(List.of(keys)), order, bounds);
  }

  public WindowSpec orderBy(String column, String... more) {
    return new WindowSpec(partitions, Node.columns(column, more), bounds);
  }

  public WindowSpec orderBy(Expr... keys) {
    return new WindowSpec(partitions, Node.columns(List.of(keys)), bounds);
  }

  /** The rows from {@code start} to {@code end} places away; -1 is the row before. */
  public WindowSpec rowsBetween(long start, long end) {
    return new WindowSpec(partitions, order, new Bounds(WindowCall.Unit.ROWS, start, end));
  }

  /** The rows whose order key is from {@code start} to {@code end} away; dates count days. */
  public WindowSpec rangeBetween(long start, long end) {
    return new WindowSpec(partitions, order, new Bounds(WindowCall.Unit.RANGE, start, end));
  }

  List<Node> partitions() {
    return partitions;
  }

  List<Node> order() {
    return order;
  }

  Bounds bounds() {
    return bounds != null ? bounds : order.isEmpty() ? Bounds.WHOLE : Bounds.SO_FAR;
  }

  @Override
  public String toString() {
    return (clause("PARTITION BY ", partitions)
            + clause("ORDER BY ", order)
            + (bounds == null ? "" : bounds))
        .strip();
  }

  private static String clause(String keyword, List<Node> keys) {
    return keys.isEmpty()
        ? ""
        : keys.stream().map(Node::toString).collect(Collectors.joining(", ", keyword, " "));
  }
}
