package dev.millrace.engine.local.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.Locale;

/** Casts from text. */
final class TextParsers {
  private TextParsers() {}

  static Object parse(String text, Type type) {
    try {
      return switch (type.kind()) {
        case BOOLEAN -> truth(strip(text));
        case BYTE -> Byte.valueOf(ascii(strip(text)));
        case SHORT -> Short.valueOf(ascii(strip(text)));
        case INT -> Integer.valueOf(ascii(strip(text)));
        case LONG -> Long.valueOf(ascii(strip(text)));
        case FLOAT -> Float.valueOf(javaSpelling(text));
        case DOUBLE -> Double.valueOf(javaSpelling(text));
        case DECIMAL -> Numbers.fit(new BigDecimal(text.trim()), (Type.Decimal) type);
        case STRING -> text;
        case BINARY -> text.getBytes(UTF_8);
        case DATE -> TimeParsers.date(strip(text));
        case TIMESTAMP -> TimeParsers.instant(strip(text));
        case TIMESTAMP_NTZ -> TimeParsers.dateTime(strip(text));
        case ARRAY, STRUCT, MAP, NULL -> throw Rejection.notA(type);
      };
    } catch (NumberFormatException | DateTimeException | ArithmeticException malformed) {
      throw Rejection.notA(type);
    }
  }

  private static Boolean truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "t", "true", "y", "yes", "1" -> true;
      case "f", "false", "n", "no", "0" -> false;
      default -> throw Rejection.notA(Type.BOOLEAN);
    };
  }

  /** Java would read the digits of other scripts too. */
  private static String ascii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > '9') {
        throw new NumberFormatException(text);
      }
    }
    return text;
  }

  private static String javaSpelling(String text) {
    return switch (text.trim().toLowerCase(Locale.ROOT)) {
      case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
      case "-inf", "-infinity" -> "-Infinity";
      case "nan" -> "NaN";
      default -> text;
    };
  }

  /** Without ASCII spaces and control characters at either end. */
  private static String strip(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isBlank(text.charAt(start))) {
      start++;
    }
    while (end > start && isBlank(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isBlank(char character) {
    return character <= ' ' || character == 0x7F;
  }
}
