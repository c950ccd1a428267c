package dev.millrace.api.frame;

import dev.millrace.api.plan.AggregateFunction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Aggregates, which skip nulls, and window functions. Import them through {@link Functions}. */
public abstract sealed class SummaryFunctions extends TimeFunctions permits Functions {
  SummaryFunctions() {}

  /** The number of rows. */
  public static Expr count() {
    return aggregate(AggregateFunction.COUNT);
  }

  /** The number of values that are not null. */
  public static Expr count(Expr value) {
    return value.equals(col("*")) ? count() : aggregate(AggregateFunction.COUNT, value);
  }

  public static Expr count(String column) {
    return count(col(column));
  }

  /** The number of distinct combinations with no null in them. */
  public static Expr countDistinct(Expr value, Expr... more) {
    return new Node(
        new Operation.Aggregate(AggregateFunction.COUNT_DISTINCT), Node.columns(value, more));
  }

  public static Expr countDistinct(String column, String... more) {
    return new Node(
        new Operation.Aggregate(AggregateFunction.COUNT_DISTINCT), Node.columns(column, more));
  }

  public static Expr countIf(Expr condition) {
    return Node.shorthand("count_if", count(when(condition, 1)), condition);
  }

  public static Expr sum(Expr value) {
    return aggregate(AggregateFunction.SUM, value);
  }

  public static Expr sum(String column) {
    return sum(col(column));
  }

  public static Expr avg(Expr value) {
    return aggregate(AggregateFunction.AVG, value);
  }

  public static Expr avg(String column) {
    return avg(col(column));
  }

  public static Expr min(Expr value) {
    return aggregate(AggregateFunction.MIN, value);
  }

  public static Expr min(String column) {
    return min(col(column));
  }

  public static Expr max(Expr value) {
    return aggregate(AggregateFunction.MAX, value);
  }

  public static Expr max(String column) {
    return max(col(column));
  }

  /** The sample's standard deviation, which is null for one value. */
  public static Expr stddev(Expr value) {
    return Node.shorthand("stddev", aggregate(AggregateFunction.STDDEV_SAMP, value), value);
  }

  public static Expr stddev(String column) {
    return stddev(col(column));
  }

  public static Expr stddevPop(Expr value) {
    return aggregate(AggregateFunction.STDDEV_POP, value);
  }

  public static Expr stddevPop(String column) {
    return stddevPop(col(column));
  }

  /** The sample's variance, which is null for one value. */
  public static Expr variance(Expr value) {
    return Node.shorthand("variance", aggregate(AggregateFunction.VAR_SAMP, value), value);
  }

  public static Expr variance(String column) {
    return variance(col(column));
  }

  public static Expr varPop(Expr value) {
    return aggregate(AggregateFunction.VAR_POP, value);
  }

  public static Expr varPop(String column) {
    return varPop(col(column));
  }

  /** Exact and interpolated, at a fraction from 0 to 1. */
  public static Expr percentile(Expr value, double fraction) {
    return aggregate(AggregateFunction.PERCENTILE, value, fraction);
  }

  public static Expr percentile(String column, double fraction) {
    return percentile(col(column), fraction);
  }

  public static Expr median(Expr value) {
    return Node.shorthand("median", percentile(value, 0.5), value);
  }

  public static Expr median(String column) {
    return median(col(column));
  }

  /** The value in the row of the least order. A tie takes the least value. */
  public static Expr minBy(Expr value, Expr order) {
    return aggregate(AggregateFunction.MIN_BY, value, order);
  }

  public static Expr minBy(String column, String order) {
    return minBy(col(column), col(order));
  }

  /** The value in the row of the greatest order. A tie takes the greatest value. */
  public static Expr maxBy(Expr value, Expr order) {
    return aggregate(AggregateFunction.MAX_BY, value, order);
  }

  public static Expr maxBy(String column, String order) {
    return maxBy(col(column), col(order));
  }

  /** The values in ascending order, so that engines agree. */
  public static Expr collectList(Expr value) {
    return aggregate(AggregateFunction.COLLECT_LIST, value);
  }

  public static Expr collectList(String column) {
    return collectList(col(column));
  }

  /** The distinct values in ascending order. */
  public static Expr collectSet(Expr value) {
    return aggregate(AggregateFunction.COLLECT_SET, value);
  }

  public static Expr collectSet(String column) {
    return collectSet(col(column));
  }

  /** Whether every value is true. */
  public static Expr boolAnd(Expr condition) {
    return Node.shorthand("bool_and", min(condition.and(true)), condition);
  }

  public static Expr boolAnd(String column) {
    return boolAnd(col(column));
  }

  /** Whether any value is true. */
  public static Expr boolOr(Expr condition) {
    return Node.shorthand("bool_or", max(condition.and(true)), condition);
  }

  public static Expr boolOr(String column) {
    return boolOr(col(column));
  }

  /**
   * The values as one text, in this order. Ties, and all values if no order is given, are in
   * ascending order of their text.
   */
  public static Expr listagg(Expr value, String separator, Expr... order) {
    List<Object> arguments = new ArrayList<>(List.of(value, separator));
    for (Expr key : order) {
      Node node = (Node) key;
      arguments.addAll(
          node.operation() instanceof Operation.Order direction
              ? List.of(node.argument(0), direction.ascending(), direction.nullsFirst())
              : List.of(node, true, true));
    }
    return Node.shorthand(
        "listagg", aggregate(AggregateFunction.LISTAGG, arguments.toArray()), value, separator);
  }

  public static Expr listagg(String column, String separator, Expr... order) {
    return listagg(col(column), separator, order);
  }

  /** The most frequent value. A tie takes the least. */
  public static Expr mode(Expr value) {
    return aggregate(AggregateFunction.MODE, value);
  }

  public static Expr mode(String column) {
    return mode(col(column));
  }

  /**
   * Pearson's correlation. It is null for one pair, and a division by zero if a side does not vary.
   */
  public static Expr corr(Expr x, Expr y) {
    return aggregate(AggregateFunction.CORR, x, y);
  }

  public static Expr corr(String x, String y) {
    return corr(col(x), col(y));
  }

  /** In a rollup or a cube, 1 in the rows that sum over this key, and otherwise 0. */
  public static Expr grouping(Expr key) {
    return Node.of(Operation.Plain.GROUPING, key);
  }

  public static Expr grouping(String key) {
    return grouping(col(key));
  }

  /** The {@link #grouping} of each key as the bits of a number, the first key's highest. */
  public static Expr groupingId() {
    return Node.shorthand("grouping_id", Node.of(Operation.Plain.GROUPING));
  }

  /** The row's place in its window, from 1. Ties are numbered in any order. */
  public static Expr rowNumber() {
    return Node.of(Operation.Positional.ROW_NUMBER);
  }

  /** Ties share a rank and leave a gap after them. */
  public static Expr rank() {
    return Node.of(Operation.Positional.RANK);
  }

  public static Expr denseRank() {
    return Node.of(Operation.Positional.DENSE_RANK);
  }

  public static Expr percentRank() {
    return Node.of(Operation.Positional.PERCENT_RANK);
  }

  public static Expr cumeDist() {
    return Node.of(Operation.Positional.CUME_DIST);
  }

  /** The row's bucket, from 1, with the larger buckets first. */
  public static Expr ntile(int buckets) {
    return Node.of(Operation.Positional.NTILE, buckets);
  }

  /** The value so many rows before this one, or the fallback where there is no such row. */
  public static Expr lag(Expr value, int rows, @Nullable Object fallback) {
    return Node.of(Operation.Positional.LAG, value, rows, fallback);
  }

  public static Expr lag(Expr value, int rows) {
    return lag(value, rows, null);
  }

  public static Expr lag(String column, int rows, @Nullable Object fallback) {
    return lag(col(column), rows, fallback);
  }

  public static Expr lag(String column, int rows) {
    return lag(col(column), rows);
  }

  /** The value so many rows after this one, or the fallback where there is no such row. */
  public static Expr lead(Expr value, int rows, @Nullable Object fallback) {
    return Node.of(Operation.Positional.LEAD, value, rows, fallback);
  }

  public static Expr lead(Expr value, int rows) {
    return lead(value, rows, null);
  }

  public static Expr lead(String column, int rows, @Nullable Object fallback) {
    return lead(col(column), rows, fallback);
  }

  public static Expr lead(String column, int rows) {
    return lead(col(column), rows);
  }

  /** The value in the first row of an ordered window's frame. */
  public static Expr first(Expr value, boolean ignoreNulls) {
    return Node.of(Operation.Positional.FIRST, value, ignoreNulls);
  }

  public static Expr first(Expr value) {
    return first(value, false);
  }

  public static Expr first(String column, boolean ignoreNulls) {
    return first(col(column), ignoreNulls);
  }

  public static Expr first(String column) {
    return first(col(column));
  }

  /** The value in the last row of an ordered window's frame. */
  public static Expr last(Expr value, boolean ignoreNulls) {
    return Node.of(Operation.Positional.LAST, value, ignoreNulls);
  }

  public static Expr last(Expr value) {
    return last(value, false);
  }

  public static Expr last(String column, boolean ignoreNulls) {
    return last(col(column), ignoreNulls);
  }

  public static Expr last(String column) {
    return last(col(column));
  }

  private static Expr aggregate(AggregateFunction function, Object... arguments) {
    return Node.of(new Operation.Aggregate(function), arguments);
  }
}
