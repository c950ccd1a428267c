package dev.millrace.runtime.export;

import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import java.util.List;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

/** A schema in the forms that the Parquet specification recommends. */
final class ParquetSchema {
  private static final int LONG_DECIMAL_DIGITS = 18;
  static final int WIDE_DECIMAL_BYTES = 16;

  private ParquetSchema() {}

  static MessageType of(Schema schema) {
    return new MessageType("millrace", fields("the result", schema.fields()));
  }

  static boolean isWideDecimal(Type type) {
    return type instanceof Type.Decimal decimal && decimal.precision() > LONG_DECIMAL_DIGITS;
  }

  private static List<org.apache.parquet.schema.Type> fields(String owner, List<Field> fields) {
    if (fields.isEmpty()) {
      throw new MillraceException(
          "Cannot write parquet: " + owner + " has no columns or fields. Use the format jsonl.");
    }
    return fields.stream()
        .map(field -> field(field.name(), field.type(), Repetition.OPTIONAL))
        .toList();
  }

  private static org.apache.parquet.schema.Type field(
      String name, Type type, Repetition repetition) {
    if (type instanceof Type.Struct struct) {
      return Types.buildGroup(repetition)
          .addFields(
              fields("'" + name + "'", struct.fields())
                  .toArray(org.apache.parquet.schema.Type[]::new))
          .named(name);
    } else if (type instanceof Type.ArrayOf array) {
      return Types.buildGroup(repetition)
          .as(LogicalTypeAnnotation.listType())
          .addField(
              Types.repeatedGroup()
                  .addField(field("element", array.element(), Repetition.OPTIONAL))
                  .named("list"))
          .named(name);
    } else if (type instanceof Type.MapOf map) {
      return Types.buildGroup(repetition)
          .as(LogicalTypeAnnotation.mapType())
          .addField(
              Types.repeatedGroup()
                  .addField(field("key", map.key(), Repetition.REQUIRED))
                  .addField(field("value", map.value(), Repetition.OPTIONAL))
                  .named("key_value"))
          .named(name);
    }
    return (switch (type.kind()) {
          case BOOLEAN -> Types.primitive(BOOLEAN, repetition);
          case BYTE ->
              Types.primitive(INT32, repetition).as(LogicalTypeAnnotation.intType(8, true));
          case SHORT ->
              Types.primitive(INT32, repetition).as(LogicalTypeAnnotation.intType(16, true));
          case INT -> Types.primitive(INT32, repetition);
          case LONG -> Types.primitive(INT64, repetition);
          case FLOAT -> Types.primitive(FLOAT, repetition);
          case DOUBLE -> Types.primitive(DOUBLE, repetition);
          case DATE -> Types.primitive(INT32, repetition).as(LogicalTypeAnnotation.dateType());
          case TIMESTAMP, TIMESTAMP_NTZ ->
              Types.primitive(INT64, repetition)
                  .as(
                      LogicalTypeAnnotation.timestampType(
                          type.equals(Type.TIMESTAMP), LogicalTypeAnnotation.TimeUnit.MICROS));
          case DECIMAL -> {
            Type.Decimal decimal = (Type.Decimal) type;
            yield (isWideDecimal(type)
                    ? Types.primitive(FIXED_LEN_BYTE_ARRAY, repetition).length(WIDE_DECIMAL_BYTES)
                    : Types.primitive(INT64, repetition))
                .as(LogicalTypeAnnotation.decimalType(decimal.scale(), decimal.precision()));
          }
          case BINARY -> Types.primitive(BINARY, repetition);
          case NULL -> Types.primitive(INT32, repetition).as(LogicalTypeAnnotation.unknownType());
          default -> Types.primitive(BINARY, repetition).as(LogicalTypeAnnotation.stringType());
        })
        .named(name);
  }
}
