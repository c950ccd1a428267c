package dev.millrace.examples.duckdb;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Micros;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.batch.VectorBuilder;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/**
 * How values are held in DuckDB. Dates are day numbers and timestamps are microseconds, as in a
 * {@link Vector}, so that no zone or calendar of the driver touches them. An array's elements each
 * carry a flag, which makes DuckDB sort null ones first, as Spark does.
 */
final class SqlTypes {
  static final Set<Type.Kind> KINDS =
      Stream.of(Type.Kind.values())
          .filter(kind -> kind != Type.Kind.STRUCT && kind != Type.Kind.MAP)
          .collect(Collectors.toUnmodifiableSet());

  private static final int BATCH_ROWS = 4096;

  private SqlTypes() {}

  static String name(Type type) {
    return switch (type.kind()) {
      case BOOLEAN, NULL -> "BOOLEAN";
      case BYTE -> "TINYINT";
      case SHORT -> "SMALLINT";
      case INT, DATE -> "INTEGER";
      case LONG, TIMESTAMP, TIMESTAMP_NTZ -> "BIGINT";
      case FLOAT, DOUBLE, DECIMAL -> type.toString();
      case STRING -> "VARCHAR";
      case BINARY -> "BLOB";
      case ARRAY -> "STRUCT(present BOOLEAN, v " + name(((Type.ArrayOf) type).element()) + ")[]";
      case STRUCT, MAP -> throw new IllegalArgumentException("Not declared: " + type);
    };
  }

  static String cast(String sql, Type type) {
    return "CAST(" + sql + " AS " + name(type) + ")";
  }

  static void append(Vector column, int row, DuckDBAppender appender) throws SQLException {
    if (column.isNull(row)) {
      appender.appendNull();
      return;
    }
    switch (column.type().kind()) {
      case BOOLEAN -> appender.append((Boolean) column.get(row));
      case BYTE -> appender.append((Byte) column.get(row));
      case SHORT -> appender.append((Short) column.get(row));
      case INT, DATE -> appender.append(((IntVector) column).values()[row]);
      case LONG, TIMESTAMP, TIMESTAMP_NTZ -> appender.append(((LongVector) column).values()[row]);
      case FLOAT -> appender.append((Float) column.get(row));
      case DOUBLE -> appender.append((Double) column.get(row));
      case DECIMAL -> appender.append((BigDecimal) column.get(row));
      case STRING -> appender.append((String) column.get(row));
      case ARRAY -> appender.append((List<?>) stored(column.get(row)));
      default -> appender.append((byte[]) column.get(row));
    }
  }

  /** A Java value in the form that DuckDB holds. */
  static @Nullable Object stored(@Nullable Object value) {
    if (value instanceof LocalDate date) {
      return Math.toIntExact(date.toEpochDay());
    } else if (value instanceof Instant instant) {
      return Micros.of(instant);
    } else if (value instanceof LocalDateTime time) {
      return Micros.of(time);
    } else if (value instanceof List<?> elements) {
      return elements.stream()
          .map(element -> Arrays.asList(element != null, stored(element)))
          .toList();
    }
    return value;
  }

  static List<Batch> read(ResultSet rows, Schema schema) throws SQLException {
    List<Batch> batches = new ArrayList<>();
    int count = BATCH_ROWS;
    while (count == BATCH_ROWS) {
      List<VectorBuilder> columns =
          schema.fields().stream()
              .map(field -> new VectorBuilder(field.type(), BATCH_ROWS))
              .toList();
      for (count = 0; count < BATCH_ROWS && rows.next(); count++) {
        for (int i = 0; i < columns.size(); i++) {
          columns.get(i).add(value(rows.getObject(i + 1), schema.type(i)));
        }
      }
      batches.add(new Batch(count, columns.stream().map(VectorBuilder::build).toList()));
    }
    return batches;
  }

  private static @Nullable Object value(@Nullable Object stored, Type type) throws SQLException {
    if (stored == null) {
      return null;
    }
    return switch (type.kind()) {
      case DATE -> LocalDate.ofEpochDay((Integer) stored);
      case TIMESTAMP -> Micros.toInstant((Long) stored);
      case TIMESTAMP_NTZ -> Micros.toDateTime((Long) stored);
      case BINARY -> stored instanceof Blob blob ? blob.getBytes(1, (int) blob.length()) : stored;
      case ARRAY -> {
        List<@Nullable Object> elements = new ArrayList<>();
        for (Object element : (Object[]) ((Array) stored).getArray()) {
          elements.add(
              value(((Struct) element).getAttributes()[1], ((Type.ArrayOf) type).element()));
        }
        yield elements;
      }
      default -> stored;
    };
  }
}
