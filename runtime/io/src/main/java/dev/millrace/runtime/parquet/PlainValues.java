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
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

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
      case BINARY -> lengthPrefixed(count, null, count);
      case BOOLEAN -> throw new IllegalStateException("a page has no room for its booleans");
    };
  }

  /** Of the next {@code total} values, those at the first {@code count} positions, which ascend. */
  Vector read(int total, int[] positions, int count) {
    if (stored.getPrimitiveTypeName() == PrimitiveTypeName.INT64) {
      ByteBuffer all = next(total, Long.BYTES);
      long[] values = new long[count];
      for (int i = 0; i < count; i++) {
        values[i] = all.getLong(positions[i] * Long.BYTES);
      }
      return new LongVector(Type.LONG, count, values, null);
    }
    return stored.getPrimitiveTypeName() == PrimitiveTypeName.BINARY
        ? lengthPrefixed(total, positions, count)
        : read(total).take(positions, count);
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

  private Vector lengthPrefixed(int total, int @Nullable [] positions, int count) {
    int[] starts = new int[count];
    int[] offsets = new int[count + 1];
    int position = bytes.position();
    for (int index = 0, taken = 0; index < total; index++) {
      int length = bytes.getInt(position);
      position += Integer.BYTES;
      Objects.checkFromIndexSize(position, length, bytes.limit());
      if (positions == null || (taken < count && positions[taken] == index)) {
        starts[taken] = bytes.arrayOffset() + position;
        offsets[taken + 1] = offsets[taken] + length;
        taken++;
      }
      position += length;
    }
    bytes.position(position);
    byte[] page = bytes.array();
    byte[] data = new byte[offsets[count]];
    for (int i = 0; i < count; i++) {
      System.arraycopy(page, starts[i], data, offsets[i], offsets[i + 1] - offsets[i]);
    }
    return new BytesVector(Type.BINARY, count, data, offsets, null);
  }
}
