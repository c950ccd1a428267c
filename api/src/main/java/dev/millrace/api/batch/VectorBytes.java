package dev.millrace.api.batch;

import dev.millrace.api.frame.Type;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A vector as bytes that only this process reads: its form, its nulls, and its arrays as they are.
 */
final class VectorBytes {
  private enum Form {
    BOOLEANS,
    INTS,
    LONGS,
    DOUBLES,
    BYTES,
    CODES,
    OBJECTS
  }

  private static final List<Form> FORMS = List.of(Form.values());

  private VectorBytes() {}

  /** The bytes end at the buffer's position. */
  static ByteBuffer write(Vector vector) throws IOException {
    int rows = vector.size();
    if (vector instanceof BooleanVector booleans) {
      return putFlags(begin(Form.BOOLEANS, vector, rows), booleans.values(), rows);
    } else if (vector instanceof IntVector ints) {
      return putInts(begin(Form.INTS, vector, 4L * rows), ints.values(), rows);
    } else if (vector instanceof LongVector longs) {
      ByteBuffer out = begin(Form.LONGS, vector, 8L * rows);
      out.asLongBuffer().put(longs.values(), 0, rows);
      return out.position(out.limit());
    } else if (vector instanceof DoubleVector doubles) {
      ByteBuffer out = begin(Form.DOUBLES, vector, 8L * rows);
      out.asDoubleBuffer().put(doubles.values(), 0, rows);
      return out.position(out.limit());
    } else if (vector instanceof DictionaryVector coded && coded.dictionary().size() < rows) {
      BytesVector dictionary = coded.dictionary();
      ByteBuffer out = begin(Form.CODES, vector, 4L * rows + 4 + length(dictionary));
      return putText(putInts(out, coded.codes(), rows).putInt(dictionary.size()), dictionary);
    } else if (vector instanceof ObjectVector) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream objects = new ObjectOutputStream(bytes)) {
        for (int row = 0; row < rows; row++) {
          objects.writeObject(vector.get(row));
        }
      }
      return begin(Form.OBJECTS, vector, bytes.size()).put(bytes.toByteArray());
    }
    BytesVector text = BytesVector.flatten(vector);
    return putText(begin(Form.BYTES, vector, length(text)), text);
  }

  static Vector read(byte[] bytes, Type type, int rows) throws IOException, ClassNotFoundException {
    ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    Form form = FORMS.get(in.get());
    boolean[] nulls = in.get() == 0 ? null : flags(in, rows);
    return switch (form) {
      case BOOLEANS -> new BooleanVector(rows, flags(in, rows), nulls);
      case INTS -> new IntVector(type, rows, ints(in, rows), nulls);
      case LONGS -> {
        long[] values = new long[rows];
        in.asLongBuffer().get(values);
        yield new LongVector(type, rows, values, nulls);
      }
      case DOUBLES -> {
        double[] values = new double[rows];
        in.asDoubleBuffer().get(values);
        yield new DoubleVector(type, rows, values, nulls);
      }
      case BYTES -> text(in, type, rows, nulls);
      case CODES ->
          new DictionaryVector(rows, ints(in, rows), text(in, type, in.getInt(), null), nulls);
      case OBJECTS -> {
        @Nullable Object[] values = new Object[rows];
        try (ObjectInputStream objects =
            new ObjectInputStream(new ByteArrayInputStream(bytes, in.position(), in.remaining()))) {
          for (int row = 0; row < rows; row++) {
            values[row] = objects.readObject();
          }
        }
        yield new ObjectVector(type, rows, values);
      }
    };
  }

  private static ByteBuffer begin(Form form, Vector vector, long valueBytes) {
    boolean[] nulls = vector.nulls();
    ByteBuffer out =
        ByteBuffer.allocate(Math.toIntExact(2 + (nulls == null ? 0 : vector.size()) + valueBytes))
            .order(ByteOrder.nativeOrder())
            .put((byte) FORMS.indexOf(form))
            .put((byte) (nulls == null ? 0 : 1));
    return nulls == null ? out : putFlags(out, nulls, vector.size());
  }

  private static long length(BytesVector text) {
    return 4L * (text.size() + 1) + text.offsets()[text.size()] - text.offsets()[0];
  }

  private static ByteBuffer putText(ByteBuffer out, BytesVector text) {
    int[] offsets = text.offsets();
    return putInts(out, offsets, text.size() + 1)
        .put(text.data(), offsets[0], offsets[text.size()] - offsets[0]);
  }

  private static BytesVector text(ByteBuffer in, Type type, int rows, boolean @Nullable [] nulls) {
    int[] offsets = ints(in, rows + 1);
    int first = offsets[0];
    Arrays.setAll(offsets, row -> offsets[row] - first);
    byte[] data = new byte[offsets[rows]];
    in.get(data);
    return new BytesVector(type, rows, data, offsets, nulls);
  }

  private static ByteBuffer putInts(ByteBuffer out, int[] values, int count) {
    out.asIntBuffer().put(values, 0, count);
    return out.position(out.position() + 4 * count);
  }

  private static int[] ints(ByteBuffer in, int count) {
    int[] values = new int[count];
    in.asIntBuffer().get(values);
    in.position(in.position() + 4 * count);
    return values;
  }

  private static ByteBuffer putFlags(ByteBuffer out, boolean[] flags, int count) {
    for (int row = 0; row < count; row++) {
      out.put((byte) (flags[row] ? 1 : 0));
    }
    return out;
  }

  private static boolean[] flags(ByteBuffer in, int count) {
    boolean[] flags = new boolean[count];
    for (int row = 0; row < count; row++) {
      flags[row] = in.get() != 0;
    }
    return flags;
  }
}
