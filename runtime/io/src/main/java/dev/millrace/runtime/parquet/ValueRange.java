package dev.millrace.runtime.parquet;

import org.jspecify.annotations.Nullable;

/**
 * What one column of some rows may hold. The bounds are inclusive and need not occur.
 *
 * @param min a Java value, or null when unknown. Text may be given as UTF-8 bytes, whole or not
 */
public record ValueRange(
    @Nullable Object min, @Nullable Object max, boolean mayHaveNulls, boolean mayHaveValues) {
  public static final ValueRange UNKNOWN = new ValueRange(null, null, true, true);

  /** Every row has this value. */
  static ValueRange only(@Nullable Object value) {
    return new ValueRange(value, value, value == null, value != null);
  }
}
