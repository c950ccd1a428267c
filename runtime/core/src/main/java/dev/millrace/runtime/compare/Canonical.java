package dev.millrace.runtime.compare;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns Java values into ones that are {@code equals} exactly when they mean the same. */
final class Canonical {
  private static final int LONG_DIGITS = 19;

  private Canonical() {}

  static List<@Nullable Object> row(List<?> values) {
    List<@Nullable Object> row = new ArrayList<>(values.size());
    for (Object value : values) {
      row.add(of(value));
    }
    return row;
  }

  /** Numbers lose their width and scale, so that a widened column is not a change in each row. */
  static @Nullable Object of(@Nullable Object value) {
    if (value instanceof Double || value instanceof Float) {
      // Adding zero makes -0.0 into 0.0.
      return ((Number) value).doubleValue() + 0.0;
    }
    if (value instanceof BigDecimal decimal) {
      BigDecimal plain = decimal.stripTrailingZeros();
      boolean whole = plain.scale() <= 0 && plain.precision() - plain.scale() <= LONG_DIGITS;
      return whole && plain.toBigInteger().bitLength() < Long.SIZE
          ? (Object) plain.longValue()
          : plain;
    }
    if (value instanceof Number number) {
      return number.longValue();
    }
    if (value instanceof byte[] bytes) {
      return ByteBuffer.wrap(bytes);
    }
    if (value instanceof List<?> list) {
      return row(list);
    }
    if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> entries = new HashMap<>();
      map.forEach((key, element) -> entries.put(of(key), of(element)));
      return entries;
    }
    return value;
  }
}
