package dev.millrace.api.plan;

/**
 * Aggregates. Null arguments are skipped, and with no value left the result is null, unless said
 * otherwise.
 */
public enum AggregateFunction {
  /** {@code ()} counts rows and {@code (x)} counts values: long, never null. */
  COUNT,
  /**
   * {@code (x...)} counts distinct rows in which no argument is null: long, never null. Not in
   * windows.
   */
  COUNT_DISTINCT,
  /** {@code (long | double | decimal(p,s))}: the same type, or {@code decimal(p+10,s)}. */
  SUM,
  /** {@code (double | decimal(p,s))}: double, or {@code decimal(p+4,s+4)} rounded as Spark does. */
  AVG,
  MIN,
  MAX,
  /** {@code (double)}: null for one value. */
  STDDEV_SAMP,
  STDDEV_POP,
  /** {@code (double)}: null for one value. */
  VAR_SAMP,
  VAR_POP,
  /** {@code (double, literal double from 0 to 1)}: exact, with linear interpolation. */
  PERCENTILE,
  /**
   * {@code (value, order)}: the value, null or not, at the least order that is not null. A tie
   * takes the least value, null first.
   */
  MIN_BY,
  /**
   * {@code (value, order)}: the value, null or not, at the greatest order that is not null. A tie
   * takes the greatest value.
   */
  MAX_BY,
  /** {@code (x)}: the values in ascending order, so that engines agree; empty rather than null. */
  COLLECT_LIST,
  /** {@code (x)}: the distinct values in ascending order; empty rather than null. */
  COLLECT_SET,
  /**
   * {@code (x)} that is neither binary nor nested: the most frequent value. A tie takes the least.
   */
  MODE,
  /**
   * {@code (double, double)}: Pearson's, of the pairs with no null. Null for one pair; a division
   * by zero if a side does not vary.
   */
  CORR,
  /**
   * {@code (string, literal separator)}, then {@code (key, literal ascending, literal nullsFirst)}
   * for each key of {@link AggregateCall#order}: the values in that order, joined.
   */
  LISTAGG
}
