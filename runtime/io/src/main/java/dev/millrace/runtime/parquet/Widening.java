package dev.millrace.runtime.parquet;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DoubleVector;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.batch.VectorBuilder;
import dev.millrace.api.frame.Type;
import dev.millrace.api.frame.Type.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.stream.IntStream;

/** Reads values, none of them null, as another type than the file's. No value changes. */
final class Widening {
  private Widening() {}

  static boolean allows(Type from, Type to) {
    return isRelabelling(from, to)
        || from.kind() == Kind.NULL
        || (from.kind().isNumeric() && to.kind().isNumeric() && !from.kind().isFloating())
        || (from.kind() == Kind.DATE && to.kind() == Kind.TIMESTAMP_NTZ);
  }

  static Vector apply(String column, Vector values, Type to) {
    if (isRelabelling(values.type(), to)) {
      return relabel(values, to);
    }
    VectorBuilder widened = new VectorBuilder(to, values.size());
    for (int row = 0; row < values.size(); row++) {
      Object value = requireNonNull(values.get(row));
      try {
        widened.add(
            value instanceof LocalDate date
                ? date.atStartOfDay()
                : convert(exact((Number) value), to));
      } catch (ArithmeticException e) {
        throw new MillraceException(
            "column '"
                + column
                + "' holds "
                + value
                + ", which does not fit "
                + to
                + ". Give the column a wider type",
            e);
      }
    }
    return widened.build();
  }

  /** The same numbers or bytes, as the vector that holds {@code type}. */
  static Vector relabel(Vector values, Type type) {
    int size = values.size();
    if (values.type().equals(type)) {
      return values;
    }
    if (values instanceof IntVector ints) {
      if (type.kind() != Kind.LONG && type.kind() != Kind.DECIMAL) {
        return new IntVector(type, size, ints.values(), null);
      }
      int[] narrow = ints.values();
      long[] longs = new long[size];
      for (int row = 0; row < size; row++) {
        longs[row] = narrow[row];
      }
      return new LongVector(type, size, longs, null);
    }
    if (values instanceof LongVector longs) {
      return new LongVector(type, size, longs.values(), null);
    }
    if (values instanceof DoubleVector doubles) {
      return new DoubleVector(type, size, doubles.values(), null);
    }
    if (values instanceof BytesVector bytes) {
      return new BytesVector(type, size, bytes.data(), bytes.offsets(), null);
    }
    return Vector.of(type, IntStream.range(0, size).mapToObj(values::get).toList());
  }

  /** A whole number or a decimal, as a decimal. */
  static BigDecimal exact(Number number) {
    return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
  }

  private static boolean isRelabelling(Type from, Type to) {
    if (from instanceof Type.Decimal narrow && to instanceof Type.Decimal wide) {
      return narrow.scale() == wide.scale() && narrow.precision() <= wide.precision();
    }
    return switch (from.kind()) {
      case BYTE, SHORT, INT, LONG ->
          to.kind().isIntegral() && from.kind().compareTo(to.kind()) <= 0;
      case FLOAT -> to.kind().isFloating();
      case STRING, BINARY -> to.kind() == Kind.STRING || to.kind() == Kind.BINARY;
      case TIMESTAMP, TIMESTAMP_NTZ ->
          to.kind() == Kind.TIMESTAMP || to.kind() == Kind.TIMESTAMP_NTZ;
      default -> from.equals(to);
    };
  }

  private static Object convert(BigDecimal value, Type to) {
    if (to instanceof Type.Decimal decimal) {
      BigDecimal scaled = value.setScale(decimal.scale(), RoundingMode.UNNECESSARY);
      if (scaled.precision() > decimal.precision()) {
        throw new ArithmeticException("Overflow");
      }
      return scaled;
    }
    if (to.kind().isFloating()) {
      double near = to.kind() == Kind.FLOAT ? value.floatValue() : value.doubleValue();
      if (BigDecimal.valueOf(near).compareTo(value) != 0) {
        throw new ArithmeticException("Rounding necessary");
      }
      return near;
    }
    return switch (to.kind()) {
      case BYTE -> value.byteValueExact();
      case SHORT -> value.shortValueExact();
      case INT -> value.intValueExact();
      default -> value.longValueExact();
    };
  }
}
