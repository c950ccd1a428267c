package dev.millrace.runtime.export;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import java.io.IOException;

/** Writes rows to a stream that it does not own. */
interface BatchWriter {
  void write(Batch batch) throws IOException;

  /** Writes what is held back. */
  void finish() throws IOException;

  /** Writes what is left of the rows, finishes, and returns their number. */
  default long writeAll(BatchReader rows) throws IOException {
    long count = 0;
    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
      write(batch);
      count += batch.rows();
    }
    finish();
    return count;
  }
}
