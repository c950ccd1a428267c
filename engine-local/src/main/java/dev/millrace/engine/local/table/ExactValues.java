package dev.millrace.engine.local.table;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.Micros;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Checks the values that users put into exact columns. */
final class ExactValues {
  private ExactValues() {}

  /**
   * The value in the Java form of {@code type}, sharing nothing that can change with the original.
   * Throws an {@code ArithmeticException} or an {@code IllegalArgumentException} if there is none.
   */
  static @Nullable Object convert(@Nullable Object value, Type type) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN -> as(Boolean.class, value);
      case BYTE -> Byte.valueOf(decimal(value).byteValueExact());
      case SHORT -> Short.valueOf(decimal(value).shortValueExact());
      case INT -> Integer.valueOf(decimal(value).intValueExact());
      case LONG -> Long.valueOf(decimal(value).longValueExact());
      case FLOAT -> as(Float.class, value);
      case DOUBLE -> Double.valueOf(toDouble(as(Number.class, value)));
      case DECIMAL -> fit(decimal(value), (Type.Decimal) type);
      case STRING -> as(String.class, value);
      case BINARY -> as(byte[].class, value).clone();
      case DATE -> date(as(LocalDate.class, value));
      case TIMESTAMP -> unchanged(value, Micros.toInstant(Micros.of(as(Instant.class, value))));
      case TIMESTAMP_NTZ ->
          unchanged(value, Micros.toDateTime(Micros.of(as(LocalDateTime.class, value))));
      case ARRAY -> list(value, index -> ((Type.ArrayOf) type).element());
      case STRUCT -> struct(value, ((Type.Struct) type).fields());
      case MAP -> map(value, (Type.MapOf) type);
      case NULL -> throw new IllegalArgumentException("it holds only nulls");
    };
  }

  private static <T> T as(Class<T> javaType, Object value) {
    check(javaType.isInstance(value), "it takes a " + javaType.getSimpleName());
    return javaType.cast(value);
  }

  private static BigDecimal decimal(Object value) {
    return value instanceof BigDecimal decimal
        ? decimal
        : new BigDecimal(as(Number.class, value).toString());
  }

  private static double toDouble(Number number) {
    check(
        number instanceof Double
            || number instanceof Float
            || BigDecimal.valueOf(number.doubleValue()).compareTo(decimal(number)) == 0,
        "it would lose digits");
    return number.doubleValue();
  }

  private static BigDecimal fit(BigDecimal value, Type.Decimal type) {
    BigDecimal scaled = value.setScale(type.scale(), RoundingMode.UNNECESSARY);
    check(scaled.precision() <= type.precision(), "it has too many digits");
    return scaled;
  }

  private static LocalDate date(LocalDate value) {
    check(value.toEpochDay() == (int) value.toEpochDay(), "it is too far from 1970");
    return value;
  }

  private static Object unchanged(Object value, Object stored) {
    check(stored.equals(value), "it is finer than a microsecond");
    return value;
  }

  private static List<@Nullable Object> struct(Object value, List<Field> fields) {
    check(
        value instanceof List<?> values && values.size() == fields.size(),
        "it takes a List with a value for each field");
    return list(value, index -> fields.get(index).type());
  }

  private static List<@Nullable Object> list(Object value, IntFunction<Type> types) {
    List<@Nullable Object> converted = new ArrayList<>();
    for (Object element : as(List.class, value)) {
      converted.add(convert(element, types.apply(converted.size())));
    }
    return Collections.unmodifiableList(converted);
  }

  private static Map<Object, @Nullable Object> map(Object value, Type.MapOf type) {
    Map<?, ?> entries = as(Map.class, value);
    Map<Object, @Nullable Object> converted = new LinkedHashMap<>();
    entries.forEach(
        (key, entry) -> {
          check(key != null, "a key is null");
          converted.put(requireNonNull(convert(key, type.key())), convert(entry, type.value()));
        });
    return Collections.unmodifiableMap(converted);
  }

  private static void check(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
