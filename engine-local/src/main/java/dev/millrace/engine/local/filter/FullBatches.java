package dev.millrace.engine.local.filter;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Schema;
import dev.millrace.engine.local.vector.Concatenation;
import dev.millrace.engine.local.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts small batches together. */
final class FullBatches implements BatchReader {
  private static final int ENOUGH_ROWS = Vectors.BATCH_ROWS / 4;

  /** Rows that are found seldom must not wait for long, as a limit may want no more of them. */
  private static final int MOST_READS = 16;

  private final BatchReader input;
  private final Schema schema;
  private boolean ended;

  FullBatches(BatchReader input, Schema schema) {
    this.input = input;
    this.schema = schema;
  }

  @Override
  public @Nullable Batch next() {
    List<Batch> parts = new ArrayList<>();
    int rows = 0;
    for (int reads = 0; !ended && rows < ENOUGH_ROWS && reads < MOST_READS; reads++) {
      Batch batch = input.next();
      ended = batch == null;
      if (batch != null && batch.rows() > 0) {
        parts.add(batch);
        rows += batch.rows();
      }
    }
    if (ended && rows == 0) {
      return null;
    }
    List<Vector> columns = new ArrayList<>();
    for (int column = 0; column < schema.size(); column++) {
      columns.add(Concatenation.column(schema.type(column), parts, column));
    }
    return new Batch(rows, columns);
  }

  @Override
  public void close() {
    input.close();
  }
}
