package dev.millrace.runtime.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.frame.Type;
import dev.millrace.runtime.parquet.StoredField;
import dev.millrace.runtime.parquet.ValueRange;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The value ranges of a file's columns, from the log. The statistics are parsed only if a filter
 * asks.
 */
final class FileStatistics implements IntFunction<ValueRange> {
  /** Writers cut timestamps to milliseconds, and the offsets of old time zones to minutes. */
  private static final Duration TIMESTAMP_ERROR = Duration.ofMinutes(1);

  /** Some writers pass decimals through doubles. */
  private static final int EXACT_DIGITS = 15;

  private static final char FIRST_TIE_BREAKER = 0x7f;

  private final @Nullable String json;
  private final List<StoredField> fields;
  private volatile @Nullable LogJson parsed;

  FileStatistics(@Nullable String json, List<StoredField> fields) {
    this.json = json;
    this.fields = fields;
  }

  /** Statistics are optional, so unreadable ones count as none. */
  static LogJson parse(@Nullable String json) {
    try {
      return json == null ? LogJson.MISSING : LogJson.parse(json);
    } catch (IOException e) {
      return LogJson.MISSING;
    }
  }

  @Override
  public ValueRange apply(int column) {
    LogJson statistics = parsed;
    if (statistics == null) {
      statistics = parse(json);
      parsed = statistics;
    }
    if (column >= fields.size()) {
      return ValueRange.UNKNOWN;
    }
    StoredField field = fields.get(column);
    long nulls = statistics.get("nullCount").get(field.name()).number(-1);
    return new ValueRange(
        bound(statistics.get("minValues").get(field.name()), field.type(), -1),
        bound(statistics.get("maxValues").get(field.name()), field.type(), 1),
        nulls != 0,
        nulls < 0 || nulls != statistics.get("numRecords").number(-1));
  }

  private static @Nullable Object bound(LogJson written, Type type, int side) {
    if (!written.isPresent() || !isTrusted(type)) {
      return null;
    }
    try {
      Object value = LogValues.parse(written.text(), type);
      if (value instanceof Instant instant) {
        return instant.plus(TIMESTAMP_ERROR.multipliedBy(side));
      }
      if (value instanceof LocalDateTime dateTime) {
        return dateTime.plus(TIMESTAMP_ERROR.multipliedBy(side));
      }
      return value instanceof String text && side > 0 ? above(text) : value;
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      return null;
    }
  }

  /** Not floats, whose bounds may leave out NaN. */
  private static boolean isTrusted(Type type) {
    return switch (type.kind()) {
      case BYTE, SHORT, INT, LONG, STRING, DATE, TIMESTAMP, TIMESTAMP_NTZ -> true;
      case DECIMAL -> ((Type.Decimal) type).precision() <= EXACT_DIGITS;
      default -> false;
    };
  }

  /**
   * Bytes above every text that a writer could have cut to this, with or without a high last
   * character.
   */
  private static byte[] above(String max) {
    int end = max.length();
    while (end > 0 && max.charAt(end - 1) >= FIRST_TIE_BREAKER) {
      end--;
    }
    byte[] prefix = max.substring(0, end).getBytes(UTF_8);
    byte[] above = Arrays.copyOf(prefix, prefix.length + 1);
    above[prefix.length] = (byte) 0xff;
    return above;
  }
}
