package dev.millrace.runtime.parquet;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Type;
import java.util.List;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.BsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;

/** The types of a Parquet file's columns, as Spark sees them. */
final class StoredTypes {
  private StoredTypes() {}

  private static List<Field> fields(GroupType group) {
    return group.getFields().stream().map(field -> new Field(field.getName(), of(field))).toList();
  }

  /** A field that repeats, outside a list or map, is an array. */
  static Type of(org.apache.parquet.schema.Type stored) {
    return stored.isRepetition(Repetition.REPEATED) ? Type.array(ofOne(stored)) : ofOne(stored);
  }

  /** The type of one occurrence of the field. */
  static Type ofOne(org.apache.parquet.schema.Type stored) {
    if (stored.isPrimitive()) {
      return primitive(stored.asPrimitiveType());
    }
    GroupType group = stored.asGroupType();
    if (isList(group)) {
      var repeated = group.getType(0);
      return Type.array(
          isOwnElement(group) ? ofOne(repeated) : of(repeated.asGroupType().getType(0)));
    }
    if (isMap(group)) {
      GroupType entry = group.getType(0).asGroupType();
      return Type.map(of(entry.getType(0)), of(entry.getType(1)));
    }
    if (group.getLogicalTypeAnnotation() != null) {
      throw unsupported(group);
    }
    return new Type.Struct(fields(group));
  }

  static boolean isList(GroupType group) {
    return group.getLogicalTypeAnnotation() instanceof ListLogicalTypeAnnotation
        && holdsOneRepeated(group);
  }

  static boolean isMap(GroupType group) {
    LogicalTypeAnnotation logical = group.getLogicalTypeAnnotation();
    return (logical instanceof MapLogicalTypeAnnotation
            || logical instanceof MapKeyValueTypeAnnotation)
        && holdsOneRepeated(group)
        && group.getType(0) instanceof GroupType entry
        && entry.getFieldCount() == 2;
  }

  /**
   * Whether a list has the older form, whose repeated field is the element and not a wrapper around
   * it.
   */
  static boolean isOwnElement(GroupType list) {
    return !(list.getType(0) instanceof GroupType repeated)
        || repeated.getFieldCount() != 1
        || repeated.getName().equals("array")
        || repeated.getName().equals(list.getName() + "_tuple");
  }

  static boolean isAlwaysNull(org.apache.parquet.schema.Type stored) {
    return stored.getLogicalTypeAnnotation() instanceof UnknownLogicalTypeAnnotation
        && !stored.isRepetition(Repetition.REPEATED);
  }

  /** Whether Spark's own reader gives this field as {@code type}, with nothing to convert. */
  static boolean isPlain(org.apache.parquet.schema.Type stored, Type type) {
    return sparkReads(stored) && of(stored).equals(type);
  }

  static MillraceException mismatch(org.apache.parquet.schema.Type stored, Type wanted) {
    return new MillraceException(
        "column '"
            + stored.getName()
            + "' is "
            + of(stored)
            + ", which cannot be read as "
            + wanted
            + ". Give all of the source's files one type for it");
  }

  private static boolean sparkReads(org.apache.parquet.schema.Type stored) {
    if (stored instanceof GroupType group) {
      return group.getFields().stream().allMatch(StoredTypes::sparkReads);
    }
    LogicalTypeAnnotation logical = stored.getLogicalTypeAnnotation();
    boolean isVariableLength =
        stored.asPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.BINARY;
    return !(logical instanceof UnknownLogicalTypeAnnotation)
        && !(logical instanceof DecimalLogicalTypeAnnotation && isVariableLength)
        && !(logical instanceof UUIDLogicalTypeAnnotation)
        && !(logical instanceof LogicalTypeAnnotation.TimeLogicalTypeAnnotation)
        && !(logical instanceof TimestampLogicalTypeAnnotation timestamp
            && timestamp.getUnit() == LogicalTypeAnnotation.TimeUnit.NANOS);
  }

  private static boolean holdsOneRepeated(GroupType group) {
    return group.getFieldCount() == 1 && group.getType(0).isRepetition(Repetition.REPEATED);
  }

  private static Type primitive(PrimitiveType stored) {
    LogicalTypeAnnotation logical = stored.getLogicalTypeAnnotation();
    if (logical == null) {
      return stored.getPrimitiveTypeName() == PrimitiveTypeName.INT96
          ? Type.TIMESTAMP
          : PhysicalValues.typeOf(stored);
    }
    if (logical instanceof IntLogicalTypeAnnotation integer) {
      return switch (integer.getBitWidth() * (integer.isSigned() ? 1 : 2)) {
        case Byte.SIZE -> Type.BYTE;
        case Short.SIZE -> Type.SHORT;
        case Integer.SIZE -> Type.INT;
        case Long.SIZE -> Type.LONG;
        default -> Type.decimal(20, 0);
      };
    }
    if (logical instanceof DecimalLogicalTypeAnnotation decimal
        && decimal.getPrecision() <= Type.Decimal.MAX_PRECISION) {
      return Type.decimal(decimal.getPrecision(), decimal.getScale());
    }
    if (logical instanceof TimestampLogicalTypeAnnotation timestamp) {
      return timestamp.isAdjustedToUTC() ? Type.TIMESTAMP : Type.TIMESTAMP_NTZ;
    }
    if (logical instanceof DateLogicalTypeAnnotation) {
      return Type.DATE;
    }
    if (logical instanceof StringLogicalTypeAnnotation
        || logical instanceof LogicalTypeAnnotation.TimeLogicalTypeAnnotation
        || logical instanceof EnumLogicalTypeAnnotation
        || logical instanceof JsonLogicalTypeAnnotation) {
      return Type.STRING;
    }
    if (logical instanceof BsonLogicalTypeAnnotation
        || logical instanceof UUIDLogicalTypeAnnotation) {
      return Type.BINARY;
    }
    if (logical instanceof UnknownLogicalTypeAnnotation) {
      return Type.NULL;
    }
    throw unsupported(stored);
  }

  private static MillraceException unsupported(org.apache.parquet.schema.Type stored) {
    return new MillraceException(
        "column '"
            + stored.getName()
            + "' has the Parquet type "
            + stored.getLogicalTypeAnnotation()
            + ", which is not supported. Write it as text or as a number");
  }
}
