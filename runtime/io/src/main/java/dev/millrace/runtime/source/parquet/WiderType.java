package dev.millrace.runtime.source.parquet;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a type for the values of two Parquet columns. */
final class WiderType {
  private static final List<Type> WHOLE_NUMBERS =
      List.of(Type.BYTE, Type.SHORT, Type.INT, Type.LONG);

  private WiderType() {}

  /** A type for the values of both, or null. Reading fails on a long that a double would round. */
  static @Nullable Type of(Type left, Type right) {
    if (left.equals(right) || right.equals(Type.NULL)) {
      return left;
    } else if (left.equals(Type.NULL)) {
      return right;
    } else if (left.kind().isIntegral() && right.kind().isIntegral()) {
      return WHOLE_NUMBERS.get(Math.max(WHOLE_NUMBERS.indexOf(left), WHOLE_NUMBERS.indexOf(right)));
    } else if (Stream.of(left.kind(), right.kind())
        .allMatch(kind -> kind.isFloating() || kind.isIntegral())) {
      // pandas writes whole numbers as doubles in the files where one is missing.
      return Type.DOUBLE;
    } else if (left instanceof Type.Decimal one && right instanceof Type.Decimal other) {
      int scale = Math.max(one.scale(), other.scale());
      int precision =
          scale + Math.max(one.precision() - one.scale(), other.precision() - other.scale());
      return precision > Type.Decimal.MAX_PRECISION ? null : Type.decimal(precision, scale);
    } else if (Set.of(left, right).equals(Set.of(Type.DATE, Type.TIMESTAMP_NTZ))) {
      return Type.TIMESTAMP_NTZ;
    } else if (left instanceof Type.ArrayOf one && right instanceof Type.ArrayOf other) {
      Type element = of(one.element(), other.element());
      return element == null ? null : Type.array(element);
    } else if (left instanceof Type.Struct one && right instanceof Type.Struct other) {
      return ofStructs(one, other);
    }
    return null;
  }

  private static @Nullable Type ofStructs(Type.Struct left, Type.Struct right) {
    Schema known = new Schema(left.fields());
    List<Field> fields = new ArrayList<>(left.fields());
    for (Field field : right.fields()) {
      int index = known.indexOf(field.name());
      Type type = index < 0 ? field.type() : of(known.type(index), field.type());
      if (type == null) {
        return null;
      } else if (index < 0) {
        fields.add(field);
      } else {
        fields.set(index, new Field(known.field(index).name(), type));
      }
    }
    return new Type.Struct(fields);
  }
}
