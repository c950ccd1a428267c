package dev.millrace.sql;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes values as Spark's recorded answers show them. */
final class SparkText {
  private static final DateTimeFormatter MOMENT =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 6, true)
          .toFormatter(Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private SparkText() {}

  static String row(List<?> values, Schema schema) {
    return IntStream.range(0, values.size())
        .mapToObj(i -> value(values.get(i), schema.type(i), false))
        .collect(Collectors.joining("\t"));
  }

  private static String value(Object value, Type type, boolean nested) {
    if (value == null) {
      return nested ? "null" : "NULL";
    } else if (type instanceof Type.ArrayOf array) {
      return ((List<?>) value)
          .stream()
              .map(element -> value(element, array.element(), true))
              .collect(Collectors.joining(",", "[", "]"));
    } else if (type instanceof Type.MapOf map) {
      return ((Map<?, ?>) value)
          .entrySet().stream()
              .map(
                  entry ->
                      value(entry.getKey(), map.key(), true)
                          + ":"
                          + value(entry.getValue(), map.value(), true))
              .sorted()
              .collect(Collectors.joining(",", "{", "}"));
    } else if (type instanceof Type.Struct struct) {
      return IntStream.range(0, struct.fields().size())
          .mapToObj(
              i ->
                  '"'
                      + struct.fields().get(i).name()
                      + "\":"
                      + value(((List<?>) value).get(i), struct.fields().get(i).type(), true))
          .collect(Collectors.joining(",", "{", "}"));
    }
    return switch (type.kind()) {
      case STRING -> nested ? "\"" + value + "\"" : value.toString();
      case BINARY -> new String((byte[]) value, java.nio.charset.StandardCharsets.UTF_8);
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case TIMESTAMP, TIMESTAMP_NTZ -> MOMENT.format((java.time.temporal.TemporalAccessor) value);
      default -> value.toString();
    };
  }
}
