package dev.millrace.engine.spark.delta;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A schema that replaces a table's. A column whose name stays keeps what the table says of it: its
 * comment, {@code NOT NULL}, physical name and id.
 */
final class KeptColumns {
  private static final List<String> ABOUT_THE_TYPE =
      List.of("__CHAR_VARCHAR_TYPE_STRING", "delta.typeChanges");

  private KeptColumns() {}

  static StructType of(StructType stored, StructType rows) {
    return new StructType(
        Arrays.stream(rows.fields())
            .map(
                field ->
                    stored.getFieldIndex(field.name()).isDefined()
                        ? column(stored.apply(field.name()), field)
                        : field)
            .toArray(StructField[]::new));
  }

  private static StructField column(StructField stored, StructField field) {
    DataType type = type(stored.dataType(), field.dataType());
    MetadataBuilder metadata = new MetadataBuilder().withMetadata(stored.metadata());
    if (!type.equals(stored.dataType())) {
      ABOUT_THE_TYPE.forEach(metadata::remove);
    }
    return new StructField(field.name(), type, stored.nullable(), metadata.build());
  }

  private static DataType type(DataType stored, DataType type) {
    if (stored instanceof StructType before && type instanceof StructType after) {
      return of(before, after);
    }
    if (stored instanceof ArrayType before && type instanceof ArrayType after) {
      return new ArrayType(type(before.elementType(), after.elementType()), after.containsNull());
    }
    if (stored instanceof MapType before && type instanceof MapType after) {
      return new MapType(
          type(before.keyType(), after.keyType()),
          type(before.valueType(), after.valueType()),
          after.valueContainsNull());
    }
    return type;
  }
}
