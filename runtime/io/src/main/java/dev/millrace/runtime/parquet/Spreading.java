package dev.millrace.runtime.parquet;

import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.DoubleVector;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.batch.VectorBuilder;

/** Parquet stores no value for a null row, while a vector has a slot for it. */
final class Spreading {
  private Spreading() {}

  /** Puts {@code values}, at least one, into the rows that are not null. */
  static Vector over(boolean[] nulls, Vector values) {
    int rows = nulls.length;
    if (values instanceof BytesVector bytes) {
      int[] offsets = new int[rows + 1];
      for (int row = 0, next = 0; row < rows; row++) {
        next += nulls[row] ? 0 : 1;
        offsets[row + 1] = bytes.offsets()[next];
      }
      return new BytesVector(values.type(), rows, bytes.data(), offsets, nulls);
    }
    int[] positions = new int[rows];
    for (int row = 0, next = 0; row < rows; row++) {
      positions[row] = nulls[row] ? 0 : next++;
    }
    return flagged(nulls, values.take(positions, rows));
  }

  /** Takes a value of any kind for each row, and no plain text. */
  static Vector flagged(boolean[] nulls, Vector values) {
    int rows = nulls.length;
    if (values instanceof LongVector longs) {
      return new LongVector(values.type(), rows, longs.values(), nulls);
    }
    if (values instanceof IntVector ints) {
      return new IntVector(values.type(), rows, ints.values(), nulls);
    }
    if (values instanceof DoubleVector doubles) {
      return new DoubleVector(values.type(), rows, doubles.values(), nulls);
    }
    if (values instanceof DictionaryVector coded) {
      return new DictionaryVector(rows, coded.codes(), coded.dictionary(), nulls);
    }
    VectorBuilder builder = new VectorBuilder(values.type(), rows);
    for (int row = 0; row < rows; row++) {
      builder.add(nulls[row] ? null : values.get(row));
    }
    return builder.build();
  }
}
