package dev.millrace.engine.spark.value;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Millrace's types as Spark's, and back. Everything is nullable. */
public final class SparkTypes {
  private static final Map<DataType, Type> SIMPLE =
      Stream.of(
              Type.BOOLEAN,
              Type.BYTE,
              Type.SHORT,
              Type.INT,
              Type.LONG,
              Type.FLOAT,
              Type.DOUBLE,
              Type.STRING,
              Type.BINARY,
              Type.DATE,
              Type.TIMESTAMP,
              Type.TIMESTAMP_NTZ,
              Type.NULL)
          .collect(Collectors.toUnmodifiableMap(SparkTypes::toSpark, type -> type));

  private SparkTypes() {}

  public static StructType toSpark(Schema schema) {
    return struct(schema.fields());
  }

  public static DataType toSpark(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> DataTypes.BooleanType;
      case BYTE -> DataTypes.ByteType;
      case SHORT -> DataTypes.ShortType;
      case INT -> DataTypes.IntegerType;
      case LONG -> DataTypes.LongType;
      case FLOAT -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case DECIMAL ->
          new DecimalType(((Type.Decimal) type).precision(), ((Type.Decimal) type).scale());
      case STRING -> DataTypes.StringType;
      case BINARY -> DataTypes.BinaryType;
      case DATE -> DataTypes.DateType;
      case TIMESTAMP -> DataTypes.TimestampType;
      case TIMESTAMP_NTZ -> DataTypes.TimestampNTZType;
      case ARRAY -> new ArrayType(toSpark(((Type.ArrayOf) type).element()), true);
      case STRUCT -> struct(((Type.Struct) type).fields());
      case MAP ->
          new MapType(
              toSpark(((Type.MapOf) type).key()), toSpark(((Type.MapOf) type).value()), true);
      case NULL -> DataTypes.NullType;
    };
  }

  private static StructType struct(List<Field> fields) {
    return new StructType(
        fields.stream()
            .map(field -> DataTypes.createStructField(field.name(), toSpark(field.type()), true))
            .toArray(StructField[]::new));
  }

  /** Fails with a {@link SchemaException} that names the column whose type Millrace lacks. */
  public static Schema fromSpark(StructType schema) {
    return new Schema(fields(schema, ""));
  }

  private static List<Field> fields(StructType struct, String prefix) {
    return Arrays.stream(struct.fields())
        .map(field -> new Field(field.name(), fromSpark(field.dataType(), prefix + field.name())))
        .toList();
  }

  private static Type fromSpark(DataType type, String column) {
    if (type instanceof DecimalType decimal) {
      return Type.decimal(decimal.precision(), decimal.scale());
    }
    if (type instanceof ArrayType array) {
      return Type.array(fromSpark(array.elementType(), column));
    }
    if (type instanceof MapType map) {
      return Type.map(fromSpark(map.keyType(), column), fromSpark(map.valueType(), column));
    }
    if (type instanceof StructType struct) {
      return new Type.Struct(fields(struct, column + "."));
    }
    // char(n) and varchar(n) are plain text, but text with a collation compares in another way.
    if (type instanceof StringType text && text.isUTF8BinaryCollation()) {
      return Type.STRING;
    }
    Type simple = SIMPLE.get(type);
    if (simple == null) {
      throw new SchemaException(
          "Column '%s' has Spark's type %s, which Millrace lacks. Cast it to another type, such as string, or drop it."
              .formatted(column, type.simpleString()));
    }
    return simple;
  }
}
