package dev.millrace.engine.local.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The text that a cast to string gives. */
final class TextForms {
  private TextForms() {}

  static String of(@Nullable Object value, Type type) {
    if (value == null) {
      return "null";
    }
    return switch (type.kind()) {
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case BINARY -> new String((byte[]) value, UTF_8);
      case TIMESTAMP, TIMESTAMP_NTZ -> {
        LocalDateTime time = Times.dateTime(value);
        yield time.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
      }
      case ARRAY -> join((List<?>) value, type, new StringJoiner(", ", "[", "]"));
      case STRUCT -> join((List<?>) value, type, new StringJoiner(", ", "{", "}"));
      case MAP -> join((Map<?, ?>) value, (Type.MapOf) type);
      default -> value.toString();
    };
  }

  private static String join(List<?> values, Type type, StringJoiner text) {
    for (int i = 0; i < values.size(); i++) {
      text.add(of(values.get(i), Containers.typeAt(type, i)));
    }
    return text.toString();
  }

  private static String join(Map<?, ?> entries, Type.MapOf type) {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    entries.forEach(
        (key, value) -> text.add(of(key, type.key()) + " -> " + of(value, type.value())));
    return text.toString();
  }
}
