package dev.millrace.api.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.frame.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * UTF-8 text or binary values. Row {@code i}, null or not, lies in {@code data} from {@code
 * offsets[i]} to {@code offsets[i + 1]}.
 */
public final class BytesVector extends Vector {
  private final byte[] data;
  private final int[] offsets;

  public BytesVector(Type type, int size, byte[] data, int[] offsets, boolean @Nullable [] nulls) {
    super(type, size, nulls);
    this.data = data;
    this.offsets = offsets;
  }

  /** The values of a text or binary vector, with any dictionary coding undone. */
  public static BytesVector flatten(Vector vector) {
    return vector instanceof DictionaryVector coded
        ? coded.dictionary().copy(coded.codes(), coded.size(), coded.nulls())
        : (BytesVector) vector;
  }

  public byte[] data() {
    return data;
  }

  public int[] offsets() {
    return offsets;
  }

  @Override
  Object value(int row) {
    return type().kind() == Type.Kind.STRING
        ? new String(data, offsets[row], offsets[row + 1] - offsets[row], UTF_8)
        : Arrays.copyOfRange(data, offsets[row], offsets[row + 1]);
  }

  @Override
  Vector take(int[] rows, int count, boolean @Nullable [] takenNulls) {
    // Taking more rows than there are repeats them, and codes are cheaper than copies.
    return count > size() && nulls() == null
        ? new DictionaryVector(count, Arrays.copyOf(rows, count), this, null)
        : copy(rows, count, takenNulls);
  }

  private BytesVector copy(int[] rows, int count, boolean @Nullable [] takenNulls) {
    int[] ends = new int[count + 1];
    for (int i = 0; i < count; i++) {
      boolean isNull = takenNulls != null && takenNulls[i];
      ends[i + 1] = Math.addExact(ends[i], isNull ? 0 : offsets[rows[i] + 1] - offsets[rows[i]]);
    }
    byte[] taken = new byte[ends[count]];
    for (int i = 0; i < count; i++) {
      if (ends[i + 1] > ends[i]) {
        System.arraycopy(data, offsets[rows[i]], taken, ends[i], ends[i + 1] - ends[i]);
      }
    }
    return new BytesVector(type(), count, taken, ends, takenNulls);
  }
}
