package dev.millrace.runtime.export;

import dev.millrace.api.batch.Micros;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.jspecify.annotations.Nullable;

/** Hands nested values and wide decimals to parquet-java, under {@link ParquetSchema}. */
final class ParquetRecords {
  private ParquetRecords() {}

  /** Writes a record of one field. */
  static void write(RecordConsumer out, Field field, @Nullable Object value) {
    out.startMessage();
    fields(out, List.of(field), Collections.singletonList(value));
    out.endMessage();
  }

  private static void fields(RecordConsumer out, List<Field> fields, List<?> values) {
    for (int i = 0; i < fields.size(); i++) {
      Object value = values.get(i);
      if (value != null) {
        out.startField(fields.get(i).name(), i);
        value(out, fields.get(i).type(), value);
        out.endField(fields.get(i).name(), i);
      }
    }
  }

  private static void value(RecordConsumer out, Type type, Object value) {
    switch (type.kind()) {
      case BOOLEAN -> out.addBoolean((Boolean) value);
      case BYTE, SHORT, INT -> out.addInteger(((Number) value).intValue());
      case LONG -> out.addLong(((Number) value).longValue());
      case FLOAT -> out.addFloat(((Number) value).floatValue());
      case DOUBLE -> out.addDouble(((Number) value).doubleValue());
      case DECIMAL -> decimal(out, (Type.Decimal) type, (BigDecimal) value);
      case STRING -> out.addBinary(Binary.fromString((String) value));
      case BINARY -> out.addBinary(Binary.fromConstantByteArray((byte[]) value));
      case DATE -> out.addInteger(Math.toIntExact(((LocalDate) value).toEpochDay()));
      case TIMESTAMP -> out.addLong(Micros.of((Instant) value));
      case TIMESTAMP_NTZ -> out.addLong(Micros.of((LocalDateTime) value));
      case STRUCT -> group(out, ((Type.Struct) type).fields(), (List<?>) value);
      case ARRAY ->
          repeated(
              out,
              "list",
              List.of(new Field("element", ((Type.ArrayOf) type).element())),
              ((List<?>) value).stream().<List<?>>map(Collections::singletonList).toList());
      case MAP ->
          repeated(
              out,
              "key_value",
              List.of(
                  new Field("key", ((Type.MapOf) type).key()),
                  new Field("value", ((Type.MapOf) type).value())),
              ((Map<?, ?>) value)
                  .entrySet().stream()
                      .<List<?>>map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
                      .toList());
      case NULL -> throw new IllegalArgumentException("A column of nulls holds " + value);
    }
  }

  private static void group(RecordConsumer out, List<Field> fields, List<?> values) {
    out.startGroup();
    fields(out, fields, values);
    out.endGroup();
  }

  private static void repeated(
      RecordConsumer out, String name, List<Field> fields, List<List<?>> entries) {
    out.startGroup();
    if (!entries.isEmpty()) {
      out.startField(name, 0);
      entries.forEach(entry -> group(out, fields, entry));
      out.endField(name, 0);
    }
    out.endGroup();
  }

  private static void decimal(RecordConsumer out, Type.Decimal type, BigDecimal value) {
    BigInteger unscaled = value.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue();
    if (!ParquetSchema.isWideDecimal(type)) {
      out.addLong(unscaled.longValueExact());
      return;
    }
    byte[] shortest = unscaled.toByteArray();
    byte[] bytes = new byte[ParquetSchema.WIDE_DECIMAL_BYTES];
    Arrays.fill(bytes, (byte) (unscaled.signum() < 0 ? -1 : 0));
    System.arraycopy(shortest, 0, bytes, bytes.length - shortest.length, shortest.length);
    out.addBinary(Binary.fromConstantByteArray(bytes));
  }
}
