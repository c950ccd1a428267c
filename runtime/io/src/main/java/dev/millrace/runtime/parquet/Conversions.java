package dev.millrace.runtime.parquet;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Micros;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.batch.VectorBuilder;
import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.function.UnaryOperator;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Turns a column's physical values, none of them null, into the values that they stand for. */
final class Conversions {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  private Conversions() {}

  static UnaryOperator<Vector> of(
      PrimitiveType stored, StoredField field, LegacyCalendar calendar) {
    Type wanted = field.type();
    Type own = StoredTypes.ofOne(stored);
    if (!Widening.allows(own, wanted)) {
      throw StoredTypes.mismatch(stored, wanted);
    }
    return physical -> {
      Vector values = interpret(stored, own, physical, field);
      calendar.requireUnambiguous(stored, values);
      return Widening.apply(stored.getName(), values, wanted);
    };
  }

  private static Vector interpret(
      PrimitiveType stored, Type type, Vector physical, StoredField field) {
    LogicalTypeAnnotation logical = stored.getLogicalTypeAnnotation();
    if (stored.getPrimitiveTypeName() == PrimitiveTypeName.INT96) {
      return int96((BytesVector) physical);
    }
    if (logical instanceof TimestampLogicalTypeAnnotation timestamp
        && timestamp.getUnit() != LogicalTypeAnnotation.TimeUnit.MICROS) {
      long[] values = ((LongVector) physical).values();
      long[] micros = new long[physical.size()];
      boolean isMillis = timestamp.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS;
      for (int row = 0; row < micros.length; row++) {
        micros[row] = isMillis ? Math.multiplyExact(values[row], 1000) : micros(field, values[row]);
      }
      return new LongVector(type, micros.length, micros, null);
    }
    if (logical instanceof LogicalTypeAnnotation.TimeLogicalTypeAnnotation time) {
      return timesOfDay(time.getUnit(), physical);
    }
    if (logical instanceof IntLogicalTypeAnnotation integer
        && !integer.isSigned()
        && integer.getBitWidth() >= Integer.SIZE) {
      return unsigned(type, physical);
    }
    if (type instanceof Type.Decimal decimal && physical instanceof BytesVector bytes) {
      return decimals(decimal, bytes);
    }
    return Widening.relabel(physical, type);
  }

  private static long micros(StoredField field, long nanos) {
    if (nanos % 1000 != 0 && !field.cutsNanos()) {
      throw new MillraceException(
          "column '"
              + field.name()
              + "' holds "
              + Instant.EPOCH.plusNanos(nanos)
              + ", but timestamps keep only microseconds. To cut it to those, give the column's type in the option 'schema'");
    }
    return Math.floorDiv(nanos, 1000);
  }

  /** A time of day has no type of its own, and is text such as 09:30:00. */
  private static Vector timesOfDay(LogicalTypeAnnotation.TimeUnit unit, Vector physical) {
    long nanos =
        switch (unit) {
          case MILLIS -> 1_000_000;
          case MICROS -> 1_000;
          case NANOS -> 1;
        };
    VectorBuilder values = new VectorBuilder(Type.STRING, physical.size());
    for (int row = 0; row < physical.size(); row++) {
      long time =
          physical instanceof IntVector ints
              ? ints.values()[row]
              : ((LongVector) physical).values()[row];
      values.add(DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(time * nanos)));
    }
    return values.build();
  }

  /** Nanoseconds of the day and then the Julian day. Spark drops the last three digits too. */
  private static Vector int96(BytesVector physical) {
    ByteBuffer bytes = ByteBuffer.wrap(physical.data()).order(ByteOrder.LITTLE_ENDIAN);
    long[] micros = new long[physical.size()];
    for (int row = 0; row < micros.length; row++) {
      long nanos = bytes.getLong();
      micros[row] = (bytes.getInt() - JULIAN_DAY_OF_1970) * Micros.PER_DAY + nanos / 1000;
    }
    return new LongVector(Type.TIMESTAMP, micros.length, micros, null);
  }

  private static Vector unsigned(Type type, Vector physical) {
    VectorBuilder values = new VectorBuilder(type, physical.size());
    for (int row = 0; row < physical.size(); row++) {
      long value =
          physical instanceof IntVector ints
              ? Integer.toUnsignedLong(ints.values()[row])
              : ((LongVector) physical).values()[row];
      if (value >= 0) {
        values.addLong(value);
      } else {
        values.add(new BigDecimal(Long.toUnsignedString(value)));
      }
    }
    return values.build();
  }

  /** Unscaled values in two's complement, the highest byte first. */
  private static Vector decimals(Type.Decimal type, BytesVector physical) {
    byte[] data = physical.data();
    VectorBuilder values = new VectorBuilder(type, physical.size());
    for (int row = 0; row < physical.size(); row++) {
      int from = physical.offsets()[row];
      int to = physical.offsets()[row + 1];
      long value = data[from];
      int next = from + 1;
      while (next < to && value == (value << Byte.SIZE) >> Byte.SIZE) {
        value = (value << Byte.SIZE) | (data[next++] & 0xff);
      }
      if (next == to) {
        values.addLong(value);
      } else {
        values.add(new BigDecimal(new BigInteger(data, from, to - from), type.scale()));
      }
    }
    return values.build();
  }
}
