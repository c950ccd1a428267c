package dev.millrace.engine.spark.value;

import dev.millrace.api.batch.Micros;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Java values, as {@link Type} lists them, as Spark's internal values and back. Unlike Spark's own
 * converters, these depend on no setting, zone or calendar.
 */
public final class SparkValues {
  private SparkValues() {}

  public static @Nullable Object toCatalyst(@Nullable Object value, Type type) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, BINARY, NULL -> value;
      case DECIMAL ->
          Decimal.apply(
              (BigDecimal) value, ((Type.Decimal) type).precision(), ((Type.Decimal) type).scale());
      case STRING -> UTF8String.fromString((String) value);
      case DATE -> Math.toIntExact(((LocalDate) value).toEpochDay());
      case TIMESTAMP -> Micros.of((Instant) value);
      case TIMESTAMP_NTZ -> Micros.of((LocalDateTime) value);
      case ARRAY -> toArray((List<?>) value, ((Type.ArrayOf) type).element());
      case STRUCT -> toRow((List<?>) value, ((Type.Struct) type).fields());
      case MAP ->
          new ArrayBasedMapData(
              toArray(((Map<?, ?>) value).keySet(), ((Type.MapOf) type).key()),
              toArray(((Map<?, ?>) value).values(), ((Type.MapOf) type).value()));
    };
  }

  public static InternalRow toRow(List<?> values, List<Field> fields) {
    @Nullable Object[] row = new Object[fields.size()];
    for (int i = 0; i < row.length; i++) {
      row[i] = toCatalyst(values.get(i), fields.get(i).type());
    }
    return new GenericInternalRow(row);
  }

  private static ArrayData toArray(Collection<?> values, Type type) {
    return new GenericArrayData(values.stream().map(value -> toCatalyst(value, type)).toArray());
  }

  public static @Nullable Object fromCatalyst(@Nullable Object value, Type type) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, BINARY, NULL -> value;
      case DECIMAL ->
          ((Decimal) value)
              .toJavaBigDecimal()
              .setScale(((Type.Decimal) type).scale(), RoundingMode.HALF_UP);
      case STRING -> value.toString();
      case DATE -> LocalDate.ofEpochDay((Integer) value);
      case TIMESTAMP -> Micros.toInstant((Long) value);
      case TIMESTAMP_NTZ -> Micros.toDateTime((Long) value);
      case ARRAY -> fromArray((ArrayData) value, ((Type.ArrayOf) type).element());
      case STRUCT -> fromRow((InternalRow) value, ((Type.Struct) type).fields());
      case MAP -> fromMap((MapData) value, (Type.MapOf) type);
    };
  }

  private static List<@Nullable Object> fromRow(InternalRow row, List<Field> fields) {
    List<@Nullable Object> values = new ArrayList<>(fields.size());
    for (int i = 0; i < fields.size(); i++) {
      Type type = fields.get(i).type();
      values.add(row.isNullAt(i) ? null : fromCatalyst(row.get(i, SparkTypes.toSpark(type)), type));
    }
    return values;
  }

  private static List<@Nullable Object> fromArray(ArrayData array, Type type) {
    DataType sparkType = SparkTypes.toSpark(type);
    List<@Nullable Object> values = new ArrayList<>(array.numElements());
    for (int i = 0; i < array.numElements(); i++) {
      values.add(array.isNullAt(i) ? null : fromCatalyst(array.get(i, sparkType), type));
    }
    return values;
  }

  private static Map<@Nullable Object, @Nullable Object> fromMap(MapData map, Type.MapOf type) {
    List<@Nullable Object> keys = fromArray(map.keyArray(), type.key());
    List<@Nullable Object> values = fromArray(map.valueArray(), type.value());
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      entries.put(keys.get(i), values.get(i));
    }
    return entries;
  }
}
