package dev.millrace.engine.local.expression;

import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Spark's order and equality, on the Java values that {@link Type} lists. */
public final class ValueOrder {
  private ValueOrder() {}

  /** The order of values that are not null. Inside arrays and structs, null comes first. */
  public static Comparator<Object> of(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> Comparator.comparing(Boolean.class::cast);
      case BYTE, SHORT, INT, LONG ->
          Comparator.comparingLong(value -> ((Number) value).longValue());
      case FLOAT, DOUBLE ->
          (left, right) -> compare(((Number) left).doubleValue(), ((Number) right).doubleValue());
      case DECIMAL -> Comparator.comparing(BigDecimal.class::cast);
      case STRING -> (left, right) -> compareCodePoints((String) left, (String) right);
      case BINARY -> (left, right) -> Arrays.compareUnsigned((byte[]) left, (byte[]) right);
      case DATE -> Comparator.comparing(LocalDate.class::cast);
      case TIMESTAMP -> Comparator.comparing(Instant.class::cast);
      case TIMESTAMP_NTZ -> Comparator.comparing(LocalDateTime.class::cast);
      case ARRAY -> {
        Comparator<Object> element = Comparator.nullsFirst(of(((Type.ArrayOf) type).element()));
        yield lists(position -> element);
      }
      case STRUCT -> {
        List<Comparator<Object>> fields =
            ((Type.Struct) type)
                .fields().stream().map(field -> Comparator.nullsFirst(of(field.type()))).toList();
        yield lists(fields::get);
      }
      case NULL -> Comparator.comparingInt(value -> 0);
      case MAP -> throw new IllegalArgumentException("Maps have no order: " + type);
    };
  }

  /** NaN equals itself and is above every other number; -0.0 equals 0.0. */
  public static int compare(double left, double right) {
    return left == right ? 0 : Double.compare(left, right);
  }

  /** A stand-in for a value that is not null, equal to another's exactly when Spark groups them. */
  public static Object key(Object value, Type type) {
    return switch (type.kind()) {
      // Adding zero turns -0.0 into 0.0, and boxed numbers already hold all NaNs equal.
      case FLOAT -> Float.valueOf((Float) value + 0.0f);
      case DOUBLE -> Double.valueOf((Double) value + 0.0);
      case BINARY -> ByteBuffer.wrap((byte[]) value);
      case ARRAY, STRUCT -> keys((List<?>) value, type);
      case MAP -> keys((Map<?, ?>) value, (Type.MapOf) type);
      default -> value;
    };
  }

  private static List<@Nullable Object> keys(List<?> values, Type type) {
    List<@Nullable Object> keys = new ArrayList<>(values.size());
    for (Object value : values) {
      keys.add(value == null ? null : key(value, Containers.typeAt(type, keys.size())));
    }
    return keys;
  }

  private static Map<Object, @Nullable Object> keys(Map<?, ?> entries, Type.MapOf type) {
    Map<Object, @Nullable Object> keys = new HashMap<>();
    entries.forEach(
        (key, value) ->
            keys.put(key(key, type.key()), value == null ? null : key(value, type.value())));
    return keys;
  }

  private static Comparator<Object> lists(IntFunction<Comparator<Object>> orderAt) {
    return (first, second) -> {
      List<?> left = (List<?>) first;
      List<?> right = (List<?>) second;
      for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
        int order = orderAt.apply(i).compare(left.get(i), right.get(i));
        if (order != 0) {
          return order;
        }
      }
      return Integer.compare(left.size(), right.size());
    };
  }

  private static int compareCodePoints(String left, String right) {
    for (int i = 0; i < Math.min(left.length(), right.length()); i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return Integer.compare(left.length(), right.length());
  }
}
