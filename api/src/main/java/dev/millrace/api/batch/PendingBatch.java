package dev.millrace.api.batch;

import java.util.ArrayList;
import java.util.List;

/** A batch whose values need not be decoded until they are asked for. Used by one thread. */
public interface PendingBatch {
  int rows();

  /**
   * One column in the rows at the first {@code count} positions, which ascend. A later call for the
   * same column may only leave some of those rows out.
   */
  Vector take(int column, int[] positions, int count);

  default Batch take(int[] columns, int[] positions, int count) {
    List<Vector> taken = new ArrayList<>(columns.length);
    for (int column : columns) {
      taken.add(take(column, positions, count));
    }
    return new Batch(count, taken);
  }

  static PendingBatch of(Batch batch) {
    return new PendingBatch() {
      @Override
      public int rows() {
        return batch.rows();
      }

      @Override
      public Vector take(int column, int[] positions, int count) {
        return count == batch.rows()
            ? batch.column(column)
            : batch.column(column).take(positions, count);
      }
    };
  }
}
