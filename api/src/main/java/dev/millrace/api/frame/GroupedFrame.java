package dev.millrace.api.frame;

import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A frame's rows in groups, waiting for their aggregates. A null key is a group like any other. */
public final class GroupedFrame {
  private record Pivot(Node column, List<Node> values) {}

  private final Frame frame;
  private final List<Node> keys;
  private final @Nullable IntFunction<GroupingSets> sets;
  private final @Nullable Pivot pivot;

  GroupedFrame(Frame frame, List<Node> keys, @Nullable IntFunction<GroupingSets> sets) {
    this(frame, keys, sets, null);
  }

  private GroupedFrame(
      Frame frame,
      List<Node> keys,
      @Nullable IntFunction<GroupingSets> sets,
      @Nullable Pivot pivot) {
    this.frame = frame;
    this.keys = keys;
    this.sets = sets;
    this.pivot = pivot;
  }

  /** One row for each group: the keys, and then these expressions of aggregates and keys. */
  public Frame agg(Expr... aggregates) {
    return agg(List.of(aggregates));
  }

  public Frame agg(List<Expr> aggregates) {
    Aggregation aggregation = new Aggregation(frame.relation(), keys, sets);
    List<Node> nodes = Node.values(aggregates);
    if (keys.isEmpty() && nodes.isEmpty()) {
      throw new SchemaException("agg() needs at least one aggregate");
    }
    return frame.with(
        aggregation.compute(
            pivot == null
                ? nodes.stream()
                    .map(node -> new Aggregation.Result(node.name(), node, null))
                    .toList()
                : pivoted(pivot, aggregation.rows(), nodes)));
  }

  /** The keys and a column {@code count}. */
  public Frame count() {
    return agg(Functions.count().as("count"));
  }

  public Frame sum(String column, String... more) {
    return each(Functions::sum, column, more);
  }

  public Frame avg(String column, String... more) {
    return each(Functions::avg, column, more);
  }

  public Frame min(String column, String... more) {
    return each(Functions::min, column, more);
  }

  public Frame max(String column, String... more) {
    return each(Functions::max, column, more);
  }

  public GroupedFrame pivot(String column, List<?> values) {
    return pivot(Functions.col(column), values);
  }

  /**
   * Computes each aggregate once for each of these values, in a column named after the value, or
   * {@code value_aggregate} when there are several. It is null where a group has no such row.
   */
  public GroupedFrame pivot(Expr column, List<?> values) {
    if (pivot != null || values.isEmpty()) {
      throw new SchemaException("a grouping takes one pivot, with at least one value");
    }
    return new GroupedFrame(frame, keys, sets, new Pivot((Node) column, Node.values(values)));
  }

  private Frame each(Function<Expr, Expr> aggregate, String column, String[] more) {
    return agg(Node.columns(column, more).stream().map(aggregate).toList());
  }

  private static List<Aggregation.Result> pivoted(Pivot pivot, Binder rows, List<Node> aggregates) {
    List<Aggregation.Result> results = new ArrayList<>();
    for (Node value : pivot.values()) {
      Term filter = rows.condition((Node) pivot.column().eqNullSafe(value));
      String label =
          value.operation() instanceof Operation.Value plain
              ? String.valueOf(plain.literal().value())
              : value.name();
      for (Node aggregate : aggregates) {
        Node cell = (Node) Functions.when(Functions.count().gt(0), aggregate);
        results.add(
            new Aggregation.Result(
                aggregates.size() == 1 ? label : label + "_" + aggregate.name(), cell, filter));
      }
    }
    return results;
  }
}
