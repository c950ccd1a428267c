package dev.millrace.runtime.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;

/** Reads the text in which the log keeps partition values and statistics. */
final class LogValues {
  private LogValues() {}

  /** Fails with an unchecked exception when the text does not spell such a value. */
  static Object parse(String text, Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.valueOf(text);
      case BYTE -> Byte.valueOf(text);
      case SHORT -> Short.valueOf(text);
      case INT -> Integer.valueOf(text);
      case LONG -> Long.valueOf(text);
      case FLOAT -> Float.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case DECIMAL ->
          new BigDecimal(text).setScale(((Type.Decimal) type).scale(), RoundingMode.UNNECESSARY);
      case STRING -> text;
      case BINARY -> text.getBytes(UTF_8);
      case DATE -> LocalDate.parse(text);
      case TIMESTAMP -> instant(text);
      case TIMESTAMP_NTZ -> LocalDateTime.ofInstant(instant(text), ZoneOffset.UTC);
      case ARRAY, STRUCT, MAP, NULL ->
          throw new IllegalArgumentException(type + " has no text form");
    };
  }

  /**
   * With no offset, the time is in UTC. With no time, it is a date of a column that was widened.
   */
  private static Instant instant(String text) {
    String iso = text.indexOf(':') < 0 ? text + "T00:00" : text.replace(' ', 'T');
    TemporalAccessor parsed =
        DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, OffsetDateTime::from, LocalDateTime::from);
    return parsed instanceof LocalDateTime local
        ? local.toInstant(ZoneOffset.UTC)
        : Instant.from(parsed);
  }
}
