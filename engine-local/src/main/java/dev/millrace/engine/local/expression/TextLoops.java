package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.batch.VectorBuilder;
import dev.millrace.api.frame.Type;
import java.util.Arrays;
import java.util.List;

/** Text functions on UTF-8 bytes. */
final class TextLoops {
  private TextLoops() {}

  static Vector length(Vector vector) {
    Slices text = Slices.of(vector);
    boolean binary = vector.type().equals(Type.BINARY);
    int[] lengths = new int[vector.size()];
    for (int row = 0; row < lengths.length; row++) {
      lengths[row] =
          binary
              ? text.end(row) - text.start(row)
              : codePoints(text.data(), text.start(row), text.end(row));
    }
    return new IntVector(Type.INT, lengths.length, lengths, vector.nulls());
  }

  /** Changes the case of a batch that is all ASCII. */
  static Loop shiftAscii(char from, char to) {
    return arguments -> {
      BytesVector text = BytesVector.flatten(arguments[0]);
      int[] offsets = text.offsets();
      int base = offsets[0];
      byte[] data = Arrays.copyOfRange(text.data(), base, offsets[text.size()]);
      for (int i = 0; i < data.length; i++) {
        if (data[i] < 0) {
          return null;
        }
        data[i] = (byte) (data[i] >= from && data[i] < from + 26 ? data[i] + to - from : data[i]);
      }
      int[] shifted = new int[text.size() + 1];
      Arrays.setAll(shifted, row -> offsets[row] - base);
      return new BytesVector(Type.STRING, text.size(), data, shifted, text.nulls());
    };
  }

  static Vector trimStart(Vector vector) {
    Slices text = Slices.of(vector);
    VectorBuilder result = new VectorBuilder(Type.STRING, vector.size());
    for (int row = 0; row < vector.size(); row++) {
      int start = text.start(row);
      int end = text.end(row);
      while (start < end && text.data()[start] == ' ') {
        start++;
      }
      result.addBytes(text.data(), start, end - start);
    }
    return withNulls(result, vector);
  }

  static Vector trimEnd(Vector vector) {
    Slices text = Slices.of(vector);
    VectorBuilder result = new VectorBuilder(Type.STRING, vector.size());
    for (int row = 0; row < vector.size(); row++) {
      int start = text.start(row);
      int end = text.end(row);
      while (end > start && text.data()[end - 1] == ' ') {
        end--;
      }
      result.addBytes(text.data(), start, end - start);
    }
    return withNulls(result, vector);
  }

  /** Positions count from 1, or from the end when negative; 0 is the same as 1. */
  static Vector substring(Vector[] arguments) {
    Slices text = Slices.of(arguments[0]);
    byte[] data = text.data();
    int[] positions = ((IntVector) arguments[1]).values();
    int[] lengths = ((IntVector) arguments[2]).values();
    VectorBuilder result = new VectorBuilder(Type.STRING, arguments[0].size());
    for (int row = 0; row < arguments[0].size(); row++) {
      int end = text.end(row);
      long first =
          positions[row] < 0
              ? (long) codePoints(data, text.start(row), end) + positions[row]
              : Math.max(0, positions[row] - 1);
      int from = skip(data, text.start(row), end, first);
      int to = skip(data, from, end, lengths[row] + Math.min(0, first));
      result.addBytes(data, from, to - from);
    }
    return withNulls(result, arguments);
  }

  static Vector concat(Vector[] arguments) {
    int size = arguments[0].size();
    List<Slices> parts = Arrays.stream(arguments).map(Slices::of).toList();
    int[] offsets = new int[size + 1];
    for (int row = 0; row < size; row++) {
      offsets[row + 1] = offsets[row];
      for (Slices part : parts) {
        offsets[row + 1] = Math.addExact(offsets[row + 1], part.end(row) - part.start(row));
      }
    }
    byte[] data = new byte[offsets[size]];
    int filled = 0;
    for (int row = 0; row < size; row++) {
      for (Slices part : parts) {
        int length = part.end(row) - part.start(row);
        System.arraycopy(part.data(), part.start(row), data, filled, length);
        filled += length;
      }
    }
    return new BytesVector(arguments[0].type(), size, data, offsets, NullMasks.anyOf(arguments));
  }

  /** The position {@code count} code points after {@code from}, and at most {@code end}. */
  static int skip(byte[] data, int from, int end, long count) {
    int position = from;
    for (long skipped = 0; skipped < count && position < end; skipped++) {
      do {
        position++;
      } while (position < end && isContinuation(data[position]));
    }
    return position;
  }

  private static int codePoints(byte[] data, int from, int end) {
    int count = 0;
    for (int i = from; i < end; i++) {
      count += isContinuation(data[i]) ? 0 : 1;
    }
    return count;
  }

  static boolean isContinuation(byte value) {
    return (value & 0xC0) == 0x80;
  }

  private static Vector withNulls(VectorBuilder values, Vector... arguments) {
    BytesVector text = (BytesVector) values.build();
    return new BytesVector(
        text.type(), text.size(), text.data(), text.offsets(), NullMasks.anyOf(arguments));
  }
}
