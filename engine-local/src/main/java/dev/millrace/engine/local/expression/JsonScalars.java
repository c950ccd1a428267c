package dev.millrace.engine.local.expression;

import com.fasterxml.jackson.core.JsonParser;
import dev.millrace.api.batch.Micros;
import dev.millrace.api.frame.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One JSON token as a value that is not nested. A token that does not fit is a {@link Rejection} or
 * Jackson's own error.
 */
final class JsonScalars {
  private static final Map<String, Double> NOT_FINITE =
      Map.of(
          "NaN",
          Double.NaN,
          "+INF",
          Double.POSITIVE_INFINITY,
          "+Infinity",
          Double.POSITIVE_INFINITY,
          "Infinity",
          Double.POSITIVE_INFINITY,
          "-INF",
          Double.NEGATIVE_INFINITY,
          "-Infinity",
          Double.NEGATIVE_INFINITY);

  private JsonScalars() {}

  static Object read(JsonParser parser, Type type) throws IOException {
    try {
      Object value =
          switch (parser.currentToken()) {
            case VALUE_TRUE, VALUE_FALSE ->
                type.equals(Type.BOOLEAN) ? parser.getBooleanValue() : null;
            case VALUE_NUMBER_INT -> whole(parser, type);
            case VALUE_NUMBER_FLOAT -> fraction(parser, type);
            case VALUE_STRING ->
                type.equals(Type.BINARY) ? parser.getBinaryValue() : text(parser.getText(), type);
            default -> null;
          };
      if (value == null) {
        throw Rejection.notA(type);
      }
      return value;
    } catch (IllegalArgumentException | ArithmeticException unfit) {
      throw Rejection.notA(type);
    }
  }

  private static @Nullable Object whole(JsonParser parser, Type type) throws IOException {
    return switch (type.kind()) {
      case BYTE -> parser.getByteValue();
      case SHORT -> parser.getShortValue();
      case INT -> parser.getIntValue();
      case LONG -> parser.getLongValue();
      case TIMESTAMP -> Micros.toInstant(parser.getLongValue() * 1_000_000);
      default -> fraction(parser, type);
    };
  }

  private static @Nullable Object fraction(JsonParser parser, Type type) throws IOException {
    return switch (type.kind()) {
      case FLOAT -> parser.getFloatValue();
      case DOUBLE -> parser.getDoubleValue();
      case DECIMAL -> Numbers.fit(parser.getDecimalValue(), (Type.Decimal) type);
      default -> null;
    };
  }

  private static @Nullable Object text(String text, Type type) {
    return switch (type.kind()) {
      case STRING -> text;
      case FLOAT, DOUBLE ->
          Optional.ofNullable(NOT_FINITE.get(text))
              .map(value -> Numbers.fit(value, type))
              .orElse(null);
      case DECIMAL -> Numbers.fit(new BigDecimal(text.replace(",", "")), (Type.Decimal) type);
      case DATE -> date(text);
      case TIMESTAMP -> TextParsers.parse(text, type);
      case TIMESTAMP_NTZ ->
          TimeParsers.hasZone(text.strip()) ? null : TextParsers.parse(text, type);
      default -> null;
    };
  }

  /** Spark reads a number in quotes that is not a year as days since 1970. */
  private static Object date(String text) {
    try {
      return TextParsers.parse(text, Type.DATE);
    } catch (Rejection notADate) {
      return LocalDate.ofEpochDay(Integer.parseInt(text));
    }
  }
}
