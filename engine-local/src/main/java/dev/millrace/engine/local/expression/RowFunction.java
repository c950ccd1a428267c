package dev.millrace.engine.local.expression;

import org.jspecify.annotations.Nullable;

/**
 * A function of one row's Java values. It may throw a {@link Rejection}, or an {@code
 * ArithmeticException} for a result out of range.
 */
@FunctionalInterface
interface RowFunction {
  /** The array is reused. It holds nulls only under {@link Application.Nulls#PASSED}. */
  @Nullable Object apply(Object[] values);
}
