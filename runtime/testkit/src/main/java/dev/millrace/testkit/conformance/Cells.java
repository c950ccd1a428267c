package dev.millrace.testkit.conformance;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Notation;
import dev.millrace.api.typing.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values as cases write them, and as results are compared. */
final class Cells {
  /** Sums of doubles and the maths library may differ in the last bits. */
  private static final MathContext COMPARED_DIGITS = new MathContext(13);

  private Cells() {}

  /** Decimals, dates, times and bytes may be given as text, and any number as any other. */
  static @Nullable Object value(@Nullable Object written, Type type) {
    if (written == null) {
      return null;
    }
    String text = written.toString();
    return switch (type.kind()) {
      case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL ->
          requireNonNull(
              Numbers.exactly(
                  written instanceof Number number ? number : new BigDecimal(text), type),
              text);
      case BINARY -> HexFormat.of().parseHex(text);
      case DATE -> LocalDate.parse(text);
      case TIMESTAMP -> LocalDateTime.parse(text).toInstant(ZoneOffset.UTC);
      case TIMESTAMP_NTZ -> LocalDateTime.parse(text);
      case ARRAY ->
          ((List<?>) written)
              .stream().map(element -> value(element, ((Type.ArrayOf) type).element())).toList();
      case STRUCT -> row((List<?>) written, ((Type.Struct) type).fields());
      case MAP -> entries((List<?>) written, (Type.MapOf) type);
      case BOOLEAN, STRING, NULL -> written;
    };
  }

  static List<@Nullable Object> row(List<?> written, List<Field> fields) {
    assertThat(written).hasSameSizeAs(fields);
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      values.add(value(written.get(i), fields.get(i).type()));
    }
    return values;
  }

  /** Text that is the same exactly when two values count as the same. */
  static String text(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(Cells::text).toList().toString();
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> text(entry.getKey()) + " -> " + text(entry.getValue()))
          .toList()
          .toString();
    }
    if (value instanceof Double number && Double.isFinite(number) && number != 0) {
      return BigDecimal.valueOf(number).round(COMPARED_DIGITS).stripTrailingZeros().toString();
    }
    return Notation.value(value);
  }

  /** A map is written as its keys and values in turn. */
  private static Map<@Nullable Object, @Nullable Object> entries(List<?> written, Type.MapOf type) {
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (int i = 0; i < written.size(); i += 2) {
      entries.put(value(written.get(i), type.key()), value(written.get(i + 1), type.value()));
    }
    return entries;
  }
}
