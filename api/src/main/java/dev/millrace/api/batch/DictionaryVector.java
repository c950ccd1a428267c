package dev.millrace.api.batch;

import org.jspecify.annotations.Nullable;

/**
 * Text or binary values as positions in a dictionary, which batches may share. The dictionary has
 * no nulls, and may hold a value twice or hold values that no row uses.
 */
public final class DictionaryVector extends Vector {
  private final int[] codes;
  private final BytesVector dictionary;

  public DictionaryVector(
      int size, int[] codes, BytesVector dictionary, boolean @Nullable [] nulls) {
    super(dictionary.type(), size, nulls);
    this.codes = codes;
    this.dictionary = dictionary;
  }

  public int[] codes() {
    return codes;
  }

  public BytesVector dictionary() {
    return dictionary;
  }

  @Override
  Object value(int row) {
    return dictionary.value(codes[row]);
  }

  @Override
  Vector take(int[] rows, int count, boolean @Nullable [] takenNulls) {
    return new DictionaryVector(count, gather(codes, rows, count), dictionary, takenNulls);
  }
}
