package dev.millrace.runtime.source.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.column.Evidence;
import dev.millrace.runtime.source.option.SourceOptions;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column of a query's result.
 *
 * @param stored the type that the database's own stands for
 * @param type that, or the one that the options declare or the values need
 * @param isOpen whether the database leaves the type to the values
 */
record JdbcColumn(
    int position, String name, Vendor vendor, Type stored, Type type, boolean isOpen) {
  /** For a number whose size the database leaves open, if its values fit. */
  private static final Type.Decimal ANY_DECIMAL = new Type.Decimal(38, 18);

  /** PostgreSQL's driver gives these for the ends of time. */
  private static final Map<Object, String> INFINITIES =
      Map.of(
          LocalDate.MAX,
          "infinity",
          LocalDateTime.MAX,
          "infinity",
          OffsetDateTime.MAX,
          "infinity",
          LocalDate.MIN,
          "-infinity",
          LocalDateTime.MIN,
          "-infinity",
          OffsetDateTime.MIN,
          "-infinity");

  static JdbcColumn of(ResultSetMetaData result, int position, Vendor vendor, SourceOptions options)
      throws SQLException {
    String name = result.getColumnLabel(position);
    Type stored =
        vendor == Vendor.SQLITE ? sqliteType(result, position) : typeOf(result, position, vendor);
    Type declared = options.declaredType(name);
    boolean isOpen =
        (stored.equals(ANY_DECIMAL) && result.getPrecision(position) != ANY_DECIMAL.precision())
            || stored.equals(Type.NULL)
            || (vendor == Vendor.SQLITE
                && (stored.equals(Type.DATE) || stored.equals(Type.TIMESTAMP_NTZ)));
    Type own = stored.equals(Type.NULL) ? Type.STRING : stored;
    return new JdbcColumn(
        position,
        name,
        vendor,
        stored,
        requireNonNullElse(declared, own),
        declared == null && isOpen);
  }

  private static Type typeOf(ResultSetMetaData result, int position, Vendor vendor)
      throws SQLException {
    String typeName = result.getColumnTypeName(position).toLowerCase(Locale.ROOT);
    int precision = result.getPrecision(position);
    boolean unsigned = typeName.contains("unsigned");
    if (typeName.equals("uuid") || typeName.equals("money")) {
      return Type.STRING;
    } else if (vendor == Vendor.MYSQL && typeName.matches("timestamp|year")) {
      return typeName.equals("year") ? Type.INT : Type.TIMESTAMP;
    }
    return switch (result.getColumnType(position)) {
      case Types.BOOLEAN -> Type.BOOLEAN;
      case Types.BIT -> precision <= 1 ? Type.BOOLEAN : Type.STRING;
      case Types.TINYINT, Types.SMALLINT -> Type.INT;
      case Types.INTEGER -> unsigned ? Type.LONG : Type.INT;
      case Types.BIGINT -> unsigned ? Type.decimal(20, 0) : Type.LONG;
      case Types.REAL -> Type.FLOAT;
      case Types.FLOAT, Types.DOUBLE -> Type.DOUBLE;
      case Types.NUMERIC, Types.DECIMAL ->
          typeName.equals("decfloat") ? ANY_DECIMAL : decimal(precision, result.getScale(position));
      case Types.DATE -> Type.DATE;
      case Types.TIMESTAMP -> typeName.equals("timestamptz") ? Type.TIMESTAMP : Type.TIMESTAMP_NTZ;
      case Types.TIMESTAMP_WITH_TIMEZONE -> Type.TIMESTAMP;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Type.BINARY;
      default -> Type.STRING;
    };
  }

  private static Type decimal(int precision, int scale) {
    return precision >= 1
            && precision <= Type.Decimal.MAX_PRECISION
            && scale >= 0
            && scale <= precision
        ? Type.decimal(precision, scale)
        : ANY_DECIMAL;
  }

  /** By the words in the declared type, as SQLite goes by them. An expression has none. */
  private static Type sqliteType(ResultSetMetaData result, int position) throws SQLException {
    String typeName = result.getColumnTypeName(position).toLowerCase(Locale.ROOT);
    if (typeName.contains("int")) {
      return Type.LONG;
    } else if (typeName.matches(".*(real|floa|doub).*")) {
      return Type.DOUBLE;
    }
    return switch (typeName) {
      case "bool", "boolean" -> Type.BOOLEAN;
      case "date" -> Type.DATE;
      case "datetime", "timestamp" -> Type.TIMESTAMP_NTZ;
      case "blob" -> Type.BINARY;
      case "numeric", "decimal" ->
          result.getTableName(position).isEmpty()
              ? Type.NULL
              : decimal(result.getPrecision(position), result.getScale(position));
      default -> typeName.matches(".*(char|clob|text).*") ? Type.STRING : Type.NULL;
    };
  }

  /** An open column, under the type that holds the values that were seen. */
  JdbcColumn holding(Evidence seen) {
    Type shown = seen.type();
    Type fitting = type;
    if (stored.equals(ANY_DECIMAL) && (vendor != Vendor.SQLITE || shown.kind().isNumeric())) {
      fitting = seen.decimalNear(ANY_DECIMAL).orElse(vendor == Vendor.SQLITE ? shown : type);
    } else if (stored.equals(Type.NULL)
        || stored.equals(ANY_DECIMAL)
        || shown.kind().isNumeric()
        || shown.equals(Type.TIMESTAMP)
        || shown.equals(Type.TIMESTAMP_NTZ)) {
      fitting = seen.isEmpty() ? type : shown;
    }
    return new JdbcColumn(position, name, vendor, stored, fitting, false);
  }

  /** The current row's value, as the driver gives it without changing it. */
  @Nullable Object value(ResultSet row, int at) throws SQLException {
    if (vendor == Vendor.SQLITE) {
      return row.getObject(at);
    }
    Object value =
        switch (stored.kind()) {
          case BOOLEAN -> row.getBoolean(at);
          case INT, LONG -> row.getLong(at);
          case FLOAT -> row.getFloat(at);
          case DOUBLE -> row.getDouble(at);
          case DECIMAL -> row.getBigDecimal(at);
          case DATE -> row.getObject(at, LocalDate.class);
          case TIMESTAMP_NTZ -> row.getObject(at, LocalDateTime.class);
          case TIMESTAMP ->
              vendor == Vendor.MYSQL
                  ? inUtc(row.getObject(at, LocalDateTime.class))
                  : row.getObject(at, OffsetDateTime.class);
          case BINARY -> row.getBytes(at);
          default -> row.getString(at);
        };
    return row.wasNull() ? null : value;
  }

  private static @Nullable OffsetDateTime inUtc(@Nullable LocalDateTime time) {
    return time == null ? null : time.atOffset(ZoneOffset.UTC);
  }

  /** A value as a file would spell it, so that the same checks keep it from changing. */
  String text(Object value) {
    if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    } else if (value instanceof String text
        && stored.equals(Type.BINARY)
        && type.equals(Type.BINARY)) {
      return text(text.getBytes(UTF_8));
    } else if (value instanceof BigDecimal number) {
      return (isOpen ? number.stripTrailingZeros() : number).toPlainString();
    } else if (value instanceof Integer flag
        && type.equals(Type.BOOLEAN)
        && (flag == 0 || flag == 1)) {
      return String.valueOf(flag == 1);
    } else if (value instanceof Temporal && INFINITIES.containsKey(value)) {
      return INFINITIES.get(value);
    }
    return value instanceof OffsetDateTime time ? time.toInstant().toString() : value.toString();
  }
}
