package dev.millrace.runtime.export;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Values as exports spell them. */
public final class ValueText {
  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS", Locale.ROOT);

  private ValueText() {}

  /**
   * Text as it is, a nested value as JSON, and anything else as JSON Lines has it, without quotes.
   */
  public static String of(Type type, @Nullable Object value) {
    if (value == null) {
      return "null";
    }
    return switch (type.kind()) {
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case BINARY -> Base64.getEncoder().encodeToString((byte[]) value);
      case TIMESTAMP -> TIMESTAMP.format(((Instant) value).atOffset(ZoneOffset.UTC)) + "Z";
      case TIMESTAMP_NTZ -> TIMESTAMP.format((LocalDateTime) value);
      case ARRAY, STRUCT, MAP -> JsonLines.toJson(type, value);
      case FLOAT, DOUBLE -> floating((Number) value);
      default -> value.toString();
    };
  }

  /** Without the exponent that Java already uses from ten million on. */
  private static String floating(Number value) {
    // Java 17's own spelling is slower, and now and then has a digit more than later versions'.
    String text =
        value instanceof Float single
            ? NumberOutput.toString(single.floatValue(), true)
            : NumberOutput.toString(value.doubleValue(), true);
    double size = Math.abs(value.doubleValue());
    if (!text.contains("E") || size >= 1e16 || size < 1e-6) {
      return text;
    }
    String plain = new BigDecimal(text).stripTrailingZeros().toPlainString();
    return plain.contains(".") ? plain : plain + ".0";
  }
}
