package dev.millrace.runtime.parquet;

import dev.millrace.api.batch.Vector;
import dev.millrace.api.batch.VectorBuilder;
import dev.millrace.api.frame.Type;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;

/** Turns the single values that parquet-java gives into vectors of their physical type. */
final class PhysicalValues {
  private PhysicalValues() {}

  static Type typeOf(PrimitiveType stored) {
    return switch (stored.getPrimitiveTypeName()) {
      case BOOLEAN -> Type.BOOLEAN;
      case INT32 -> Type.INT;
      case INT64 -> Type.LONG;
      case FLOAT -> Type.FLOAT;
      case DOUBLE -> Type.DOUBLE;
      case INT96, BINARY, FIXED_LEN_BYTE_ARRAY -> Type.BINARY;
    };
  }

  static Vector read(PrimitiveType stored, ValuesReader reader, int count) {
    Type type = typeOf(stored);
    VectorBuilder values = new VectorBuilder(type, count);
    for (int index = 0; index < count; index++) {
      switch (type.kind()) {
        case BOOLEAN -> values.addBoolean(reader.readBoolean());
        case INT -> values.addInt(reader.readInteger());
        case LONG -> values.addLong(reader.readLong());
        case FLOAT -> values.addDouble(reader.readFloat());
        case DOUBLE -> values.addDouble(reader.readDouble());
        default -> values.add(reader.readBytes().getBytesUnsafe());
      }
    }
    return values.build();
  }

  /** A vector of one boxed primitive or {@link Binary}. */
  static Vector of(PrimitiveType stored, Object value) {
    VectorBuilder single = new VectorBuilder(typeOf(stored), 1);
    single.add(value instanceof Binary binary ? binary.getBytesUnsafe() : value);
    return single.build();
  }
}
