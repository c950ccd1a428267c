package dev.millrace.runtime.parquet;

import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import org.jspecify.annotations.Nullable;

/** A column with one value: a partition's, or null for a column that the file lacks. */
final class ConstantReader implements ColumnReader {
  private final Vector value;
  private Vector repeated;

  ConstantReader(Type type, @Nullable Object value) {
    this.value = Vector.repeat(type, value, 1);
    this.repeated = this.value;
  }

  @Override
  public Vector read(int rows) {
    if (repeated.size() != rows) {
      repeated = value.take(new int[rows], rows);
    }
    return repeated;
  }
}
