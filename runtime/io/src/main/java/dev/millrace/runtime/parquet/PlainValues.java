package dev.millrace.runtime.parquet;

import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DoubleVector;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.apache.parquet.schema.PrimitiveType;

/** Decodes values that lie one after another, into vectors of their physical type. */
final class PlainValues {
  private static final int INT96_BYTES = 12;

  private final PrimitiveType stored;
  private final ByteBuffer bytes;

  PlainValues(PrimitiveType stored, ByteBuffer bytes) {
    this.stored = stored;
    this.bytes = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
  }

  Vector read(int count) {
    return switch (stored.getPrimitiveTypeName()) {
      case INT32 -> {
        int[] values = new int[count];
        next(count, Integer.BYTES).asIntBuffer().get(values);
        yield new IntVector(Type.INT, count, values, null);
      }
      case INT64 -> {
        long[] values = new long[count];
        next(count, Long.BYTES).asLongBuffer().get(values);
        yield new LongVector(Type.LONG, count, values, null);
      }
      case FLOAT -> {
        double[] values = new double[count];
        for (int index = 0; index < count; index++) {
          values[index] = bytes.getFloat();
        }
        yield new DoubleVector(Type.FLOAT, count, values, null);
      }
      case DOUBLE -> {
        double[] values = new double[count];
        next(count, Double.BYTES).asDoubleBuffer().get(values);
        yield new DoubleVector(Type.DOUBLE, count, values, null);
      }
      case INT96 -> fixed(count, INT96_BYTES);
      case FIXED_LEN_BYTE_ARRAY -> fixed(count, stored.getTypeLength());
      case BINARY -> lengthPrefixed(count);
      case BOOLEAN -> throw new IllegalStateException("a page has no room for its booleans");
    };
  }

  private ByteBuffer next(int count, int width) {
    int length = Math.multiplyExact(count, width);
    ByteBuffer values = bytes.slice(bytes.position(), length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.position(bytes.position() + length);
    return values;
  }

  private Vector fixed(int count, int width) {
    ByteBuffer values = next(count, width);
    byte[] data = new byte[values.remaining()];
    values.get(data);
    int[] offsets = new int[count + 1];
    Arrays.setAll(offsets, index -> index * width);
    return new BytesVector(Type.BINARY, count, data, offsets, null);
  }

  private Vector lengthPrefixed(int count) {
    int[] offsets = new int[count + 1];
    int start = bytes.position();
    int position = start;
    for (int index = 0; index < count; index++) {
      int length = bytes.getInt(position);
      position += Integer.BYTES;
      Objects.checkFromIndexSize(position, length, bytes.limit());
      position += length;
      offsets[index + 1] = offsets[index] + length;
    }
    bytes.position(position);
    byte[] page = bytes.array();
    byte[] data = new byte[offsets[count]];
    int from = bytes.arrayOffset() + start;
    for (int index = 0; index < count; index++) {
      int length = offsets[index + 1] - offsets[index];
      System.arraycopy(page, from + Integer.BYTES, data, offsets[index], length);
      from += Integer.BYTES + length;
    }
    return new BytesVector(Type.BINARY, count, data, offsets, null);
  }
}
