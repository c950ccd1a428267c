package dev.millrace.api.batch;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hands over rows a batch at a time, to one thread. A batch stays valid after the next one is read,
 * and after closing.
 */
@FunctionalInterface
public interface BatchReader extends AutoCloseable {
  /** The next batch, which may be empty, or null at the end. */
  @Nullable Batch next();

  @Override
  default void close() {}

  static BatchReader of(List<Batch> batches) {
    Iterator<Batch> remaining = batches.iterator();
    return () -> remaining.hasNext() ? remaining.next() : null;
  }

  /** Reads what is left, and closes. */
  default List<Batch> toList() {
    try (BatchReader reader = this) {
      List<Batch> batches = new ArrayList<>();
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        batches.add(batch);
      }
      return batches;
    }
  }

  /** Reads what is left as lists of Java values, and closes. */
  default List<List<@Nullable Object>> toRows() {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Batch batch : toList()) {
      for (int row = 0; row < batch.rows(); row++) {
        rows.add(batch.row(row));
      }
    }
    return rows;
  }
}
