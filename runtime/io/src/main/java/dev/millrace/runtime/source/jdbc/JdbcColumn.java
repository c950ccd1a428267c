package dev.millrace.runtime.source.jdbc;

import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.option.SourceOptions;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column of a query's result.
 *
 * @param stored the type that the database's own stands for
 * @param type that, or the one that the source's options declare
 */
record JdbcColumn(int position, String name, Type stored, Type type) {
  /** For a number whose size the database leaves open. */
  private static final Type ANY_DECIMAL = Type.decimal(38, 18);

  static JdbcColumn of(ResultSetMetaData result, int position, SourceOptions options)
      throws SQLException {
    String name = result.getColumnLabel(position);
    Type stored = typeOf(result, position);
    return new JdbcColumn(
        position, name, stored, Objects.requireNonNullElse(options.declaredType(name), stored));
  }

  private static Type typeOf(ResultSetMetaData result, int position) throws SQLException {
    String typeName = result.getColumnTypeName(position).toLowerCase(Locale.ROOT);
    int precision = result.getPrecision(position);
    int scale = result.getScale(position);
    boolean unsigned = typeName.contains("unsigned");
    if (typeName.equals("uuid") || typeName.equals("money")) {
      return Type.STRING;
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
          precision >= 1
                  && precision <= Type.Decimal.MAX_PRECISION
                  && scale >= 0
                  && scale <= precision
                  && !typeName.equals("decfloat")
              ? Type.decimal(precision, scale)
              : ANY_DECIMAL;
      case Types.DATE -> Type.DATE;
      case Types.TIMESTAMP -> typeName.equals("timestamptz") ? Type.TIMESTAMP : Type.TIMESTAMP_NTZ;
      case Types.TIMESTAMP_WITH_TIMEZONE -> Type.TIMESTAMP;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Type.BINARY;
      default -> Type.STRING;
    };
  }

  /**
   * The current row's value as a file would spell it, so that the same checks keep it from
   * changing.
   */
  @Nullable String text(ResultSet row) throws SQLException {
    Object value =
        switch (stored.kind()) {
          case BOOLEAN -> row.getBoolean(position);
          case FLOAT -> row.getFloat(position);
          case DOUBLE -> row.getDouble(position);
          case DECIMAL -> row.getBigDecimal(position);
          case DATE -> row.getObject(position, LocalDate.class);
          case TIMESTAMP_NTZ -> row.getObject(position, LocalDateTime.class);
          case TIMESTAMP -> row.getObject(position, OffsetDateTime.class);
          case BINARY -> row.getBytes(position);
          default -> row.getString(position);
        };
    if (value == null || row.wasNull()) {
      return null;
    } else if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    } else if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    return value instanceof OffsetDateTime time ? time.toInstant().toString() : value.toString();
  }
}
