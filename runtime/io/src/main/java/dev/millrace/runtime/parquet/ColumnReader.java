package dev.millrace.runtime.parquet;

import dev.millrace.api.batch.Vector;
import java.io.IOException;

/** Reads one column of a row group from its start to its end. */
interface ColumnReader {
  /** The most rows that the next read can give, at least one. Asked only while rows are left. */
  default int available() throws IOException {
    return Integer.MAX_VALUE;
  }

  Vector read(int rows);

  /** Of the next rows, those at the first {@code count} positions, which ascend. */
  default Vector read(int rows, int[] positions, int count) {
    return read(rows).take(positions, count);
  }
}
