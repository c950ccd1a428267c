package dev.millrace.engine.local.table;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.columns.AbstractColumnParser;

/** Reads back what {@link #format} writes, which is how Tablesaw's grouping carries its keys. */
final class CellParser<T> extends AbstractColumnParser<T> {
  private final Type type;
  private final Class<T> javaType;

  CellParser(ExactColumnType columnType, Class<T> javaType) {
    super(columnType);
    this.type = columnType.valueType();
    this.javaType = javaType;
  }

  /** Null is blank, so text that is empty, or only quotes, gets a pair of quotes. */
  static String format(@Nullable Object value) {
    return value instanceof String text && isOnlyQuotes(text) ? '"' + text + '"' : plain(value);
  }

  static String plain(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    } else if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    }
    return value == null ? "" : value.toString();
  }

  @Override
  public boolean isMissing(String cell) {
    return cell.isEmpty();
  }

  @Override
  public boolean canParse(String cell) {
    try {
      return isMissing(cell) || parse(cell) != null;
    } catch (MillraceException e) {
      return false;
    }
  }

  @Override
  public @Nullable T parse(String cell) {
    try {
      return isMissing(cell) ? null : javaType.cast(value(cell));
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new MillraceException(
          "The text '" + cell + "' does not spell a value of the type " + type + ".", e);
    }
  }

  private Object value(String cell) {
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.valueOf(cell);
      case BYTE, SHORT, INT, LONG, DECIMAL -> new BigDecimal(cell);
      case FLOAT -> Float.valueOf(cell);
      case DOUBLE -> Double.valueOf(cell);
      case STRING -> cell.length() >= 2 && isOnlyQuotes(cell) ? cell.substring(2) : cell;
      case BINARY -> Base64.getDecoder().decode(cell);
      case DATE -> LocalDate.parse(cell);
      case TIMESTAMP -> Instant.parse(cell);
      case TIMESTAMP_NTZ -> LocalDateTime.parse(cell);
      case ARRAY, STRUCT, MAP, NULL ->
          throw new MillraceException(
              "Tablesaw cannot group by, or read from text, a column of the type "
                  + type
                  + ". Use a Frame for this step.");
    };
  }

  private static boolean isOnlyQuotes(String text) {
    return text.chars().allMatch(character -> character == '"');
  }
}
