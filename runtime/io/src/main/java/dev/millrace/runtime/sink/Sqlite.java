package dev.millrace.runtime.sink;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.export.ValueText;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SQLite, where a writing transaction locks the whole file. */
record Sqlite() implements Dialect {
  /** A double holds every decimal of so many digits. */
  private static final int EXACT_DIGITS = 15;

  private static final int CONSTRAINT_FAILED = 19;
  private static final Pattern URL = Pattern.compile("(jdbc:sqlite:(?:file:)?+)([^:?][^?]*)(.*)");

  /** A reader may write too, as only so can it roll back what a killed writer left. */
  @Override
  public Map<String, String> properties(boolean writes) {
    return writes
        ? Map.of("busy_timeout", "600000", "transaction_mode", "IMMEDIATE")
        : Map.of("busy_timeout", "600000", "open_mode", "2");
  }

  @Override
  public String resolve(String url, Path base) {
    Matcher parts = parts(url);
    return parts.group(1)
        + base.resolve(parts.group(2)).toAbsolutePath().normalize()
        + parts.group(3);
  }

  @Override
  public Optional<Path> file(String url) {
    return Optional.of(Path.of(parts(url).group(2)));
  }

  private static Matcher parts(String url) {
    Matcher parts = URL.matcher(url);
    if (!parts.matches() || url.contains("mode=memory")) {
      throw new MillraceException("This SQLite URL names no file. Write jdbc:sqlite:PATH.");
    }
    return parts;
  }

  @Override
  public String identity(Session session) throws SQLException {
    return session.find("SELECT file FROM pragma_database_list WHERE name = 'main'").orElseThrow();
  }

  @Override
  public String defaultSchema(Session session) {
    return "main";
  }

  @Override
  public void lock(Session session, TableName table) {
    // The transaction took the lock as it began.
  }

  /** The statement that made a table is kept with its comments. */
  @Override
  public Optional<String> comment(Session session, TableName table) throws SQLException {
    return session.find(
        "SELECT sql FROM "
            + session.quoted(table.sibling("sqlite_master"))
            + " WHERE name = ? COLLATE NOCASE",
        table.name());
  }

  @Override
  public String columnType(Type type, int keys) {
    return switch (type.kind()) {
      case BOOLEAN -> "BOOLEAN";
      case BYTE, SHORT, INT -> "INT";
      case LONG -> "BIGINT";
      case FLOAT, DOUBLE -> "REAL";
      // With a numeric type, the text of a long number would be rounded to a double.
      case DECIMAL -> ((Type.Decimal) type).precision() <= EXACT_DIGITS ? type.toString() : "";
      case BINARY -> "BLOB";
      case STRING, NULL, DATE, TIMESTAMP, TIMESTAMP_NTZ, ARRAY, STRUCT, MAP -> "TEXT";
    };
  }

  @Override
  public void create(Session session, TableName table, String definitions, String comment)
      throws SQLException {
    session.execute(
        "CREATE TABLE %s (/* %s */ %s)".formatted(session.quoted(table), comment, definitions));
  }

  @Override
  public void bind(PreparedStatement statement, int position, Type type, @Nullable Object value)
      throws SQLException {
    statement.setObject(position, value == null ? null : stored(type, value));
  }

  private static Object stored(Type type, Object value) {
    if (value instanceof BigDecimal decimal) {
      BigDecimal shortest = decimal.stripTrailingZeros();
      if (shortest.scale() <= 0 && shortest.toBigInteger().bitLength() < Long.SIZE) {
        return shortest.longValue();
      }
      return shortest.precision() <= EXACT_DIGITS
          ? (Object) decimal.doubleValue()
          : decimal.toPlainString();
    }
    // SQLite would store NaN as null.
    boolean isNative =
        value instanceof Number number
            ? !Double.isNaN(number.doubleValue())
            : value instanceof Boolean || value instanceof byte[];
    return isNative ? value : ValueText.of(type, value);
  }

  @Override
  public boolean isViolation(SQLException failure) {
    return failure.getErrorCode() == CONSTRAINT_FAILED;
  }
}
