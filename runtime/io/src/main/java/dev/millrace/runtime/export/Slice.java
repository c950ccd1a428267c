package dev.millrace.runtime.export;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.ObjectVector;
import dev.millrace.api.batch.Vector;
import java.util.List;
import java.util.Map;

/** Some rows of a batch, and roughly the bytes that their values take once written out. */
record Slice(Batch batch, int from, int to, long bytes) {
  private static final int VALUE_BYTES = 8;

  /** Takes rows until they fill {@code room} bytes, so that long values make few rows. */
  static Slice of(Batch batch, int from, int maxRows, long room) {
    long fixed = VALUE_BYTES * Math.max(1L, batch.columns().size());
    int rows = (int) Math.min(Math.min(maxRows, batch.rows() - from), room / fixed + 1);
    while (true) {
      long bytes = rows * fixed;
      for (Vector column : batch.columns()) {
        bytes += contentBytes(column, from, from + rows);
      }
      if (bytes <= room || rows == 1) {
        return new Slice(batch, from, from + rows, bytes);
      }
      rows = (int) Math.max(1, rows * (0.9 * room / bytes));
    }
  }

  private static long contentBytes(Vector column, int from, int to) {
    long bytes = 0;
    if (column instanceof BytesVector text) {
      bytes = (long) text.offsets()[to] - text.offsets()[from];
    } else if (column instanceof DictionaryVector coded) {
      int[] offsets = coded.dictionary().offsets();
      int[] codes = coded.codes();
      for (int row = from; row < to; row++) {
        bytes += coded.isNull(row) ? 0 : offsets[codes[row] + 1] - offsets[codes[row]];
      }
    } else if (column instanceof ObjectVector) {
      for (int row = from; row < to; row++) {
        Object value = column.get(row);
        int entries =
            value instanceof List<?> list
                ? list.size()
                : value instanceof Map<?, ?> map ? map.size() : 0;
        bytes += 2L * VALUE_BYTES * entries;
      }
    }
    return bytes;
  }

  int rows() {
    return to - from;
  }
}
