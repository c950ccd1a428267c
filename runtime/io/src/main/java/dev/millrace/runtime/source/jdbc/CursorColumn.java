package dev.millrace.runtime.source.jdbc;

import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.option.SourceException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The column whose values only grow, and the SQL and arithmetic on those values. */
final class CursorColumn {
  private static final Pattern DURATION = Pattern.compile("(\\d{1,9}) ?([smhd])");

  private final String alias;
  private final JdbcColumn column;
  private final boolean isNumber;
  private final BigDecimal lookback;

  CursorColumn(String alias, JdbcColumn column, @Nullable String lookback) {
    this.alias = alias;
    this.column = column;
    Type type = column.type();
    this.isNumber = type.kind().isIntegral() || type instanceof Type.Decimal;
    boolean isTime = List.of(Type.DATE, Type.TIMESTAMP, Type.TIMESTAMP_NTZ).contains(type);
    // SQLite keeps times as text, but converts any other text by its own rules.
    boolean isAsStored =
        column.vendor() == Vendor.SQLITE
            ? isTime || !column.stored().equals(Type.STRING)
            : column.stored().kind().isNumeric() == isNumber
                && !column.stored().equals(Type.STRING);
    if ((!isNumber && !isTime) || !isAsStored) {
      throw new SourceException(
          alias,
          "the cursor '"
              + column.name()
              + "' has the type "
              + (isAsStored ? type : column.stored())
              + ", but must be an exact number, a date or a time."
              + (column.vendor() == Vendor.SQLITE
                  ? " If it holds times, give its type in the option 'schema'."
                  : ""));
    }
    Matcher duration = DURATION.matcher(Objects.toString(lookback, ""));
    if (lookback != null && duration.matches() == isNumber) {
      throw new SourceException(
          alias,
          "the cursor '"
              + column.name()
              + "' has the type "
              + type
              + ", so the option 'lookback' takes "
              + (isNumber ? "a number." : "a time such as 10m."));
    }
    this.lookback =
        lookback == null
            ? BigDecimal.ZERO
            : isNumber ? new BigDecimal(lookback) : BigDecimal.valueOf(seconds(duration));
  }

  private static long seconds(Matcher duration) {
    return Long.parseLong(duration.group(1))
        * switch (duration.group(2)) {
          case "s" -> 1;
          case "m" -> 60;
          case "h" -> 3_600;
          default -> 86_400;
        };
  }

  String name() {
    return column.name();
  }

  boolean isNumber() {
    return isNumber;
  }

  private boolean isSqliteTime() {
    return column.vendor() == Vendor.SQLITE && !isNumber;
  }

  private String expression(Connection connection) throws SQLException {
    String quoted = "q." + Database.quoted(column.name(), connection);
    return isSqliteTime() ? "julianday(" + quoted + ")" : quoted;
  }

  /** True for a row of {@code q} that is not below a floor, which {@link #bind} then sets. */
  String condition(@Nullable BigDecimal floor, Connection connection) throws SQLException {
    String cursor = expression(connection);
    return floor == null
        ? "1 = 1"
        : "("
            + cursor
            + (isSqliteTime() ? " >= julianday(?)" : " >= ?")
            + " OR "
            + cursor
            + " IS NULL)";
  }

  /** Values are numbers here, and times are seconds since 1970. */
  void bind(PreparedStatement query, int parameter, BigDecimal floor) throws SQLException {
    if (isNumber) {
      BigDecimal plain = floor.stripTrailingZeros();
      boolean isLong = plain.scale() <= 0 && plain.toBigInteger().bitLength() < Long.SIZE;
      query.setObject(
          parameter,
          isLong
              ? (Object) plain.longValue()
              : column.vendor() == Vendor.SQLITE ? (Object) plain.doubleValue() : plain);
      return;
    }
    BigDecimal seconds = floor.setScale(0, RoundingMode.FLOOR);
    LocalDateTime time =
        LocalDateTime.ofEpochSecond(
            seconds.longValue(),
            floor.subtract(seconds).movePointRight(9).intValue(),
            ZoneOffset.UTC);
    if (isSqliteTime()) {
      query.setString(parameter, time.toString());
    } else if (column.stored().equals(Type.DATE)) {
      query.setObject(parameter, time.toLocalDate());
    } else {
      query.setObject(
          parameter,
          column.stored().equals(Type.TIMESTAMP) && column.vendor() != Vendor.MYSQL
              ? time.atOffset(ZoneOffset.UTC)
              : time);
    }
  }

  /** The highest value in the rows of {@code from}, if any has one. */
  @Nullable BigDecimal highest(String from, Connection connection) throws SQLException {
    String highest = "MAX(" + expression(connection) + ")";
    String select = isSqliteTime() ? "strftime('%Y-%m-%dT%H:%M:%f', " + highest + ")" : highest;
    try (PreparedStatement query = Database.prepare(connection, "SELECT " + select + from);
        ResultSet result = query.executeQuery()) {
      Object value = result.next() ? column.value(result, 1) : null;
      return value == null
          ? null
          : asNumber(isSqliteTime() ? LocalDateTime.parse(value.toString()) : value);
    }
  }

  private BigDecimal asNumber(Object value) {
    if (value instanceof LocalDate day) {
      return asNumber(day.atStartOfDay());
    } else if (value instanceof LocalDateTime time) {
      return asNumber(time.atOffset(ZoneOffset.UTC));
    } else if (value instanceof OffsetDateTime time) {
      return BigDecimal.valueOf(time.toEpochSecond()).add(BigDecimal.valueOf(time.getNano(), 9));
    } else if (value instanceof Number) {
      return new BigDecimal(value.toString());
    }
    throw new SourceException(
        alias,
        "the cursor '"
            + column.name()
            + "' holds "
            + SourceException.quote(column.text(value))
            + ", which is no number.");
  }

  /** The value below which no further row is expected. */
  BigDecimal floor(BigDecimal highest) {
    // A mistyped year in one row must not hide the rows of the years before it.
    BigDecimal reached = isNumber ? highest : unlessFuture(highest);
    return reached.subtract(lookback);
  }

  /** A time with no zone may be most of a day ahead of UTC, or behind it. */
  private static BigDecimal unlessFuture(BigDecimal time) {
    long now = Instant.now().getEpochSecond();
    long day = Duration.ofDays(1).toSeconds();
    return time.longValue() > now + day ? BigDecimal.valueOf(now - day) : time;
  }
}
