package dev.millrace.engine.local.spill;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BooleanVector;
import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.ObjectVector;
import dev.millrace.api.batch.Vector;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates the bytes of heap that rows take, in a time that does not grow with their number. */
public final class Footprint {
  /** What an operator's hash table or sort order adds for each row. */
  private static final int INDEX_BYTES = 40;

  private static final int OBJECT_BYTES = 24;
  private static final int SAMPLE = 8;

  private Footprint() {}

  public static long of(Batch batch) {
    long bytes = 0;
    for (Vector column : batch.columns()) {
      bytes += 2 * OBJECT_BYTES + of(column) + (column.nulls() == null ? 0 : column.size());
    }
    return bytes;
  }

  /** What an operator needs for these rows: it puts their batches together, and indexes them. */
  static long atWork(long bytes, long rows) {
    return 2 * bytes + INDEX_BYTES * rows;
  }

  private static long of(Vector vector) {
    long rows = vector.size();
    if (vector instanceof BytesVector text) {
      return 4 * rows + text.offsets()[text.size()] - text.offsets()[0];
    } else if (vector instanceof DictionaryVector coded) {
      // Batches share a dictionary, so a long one counts only as far as these rows can use it.
      long entries = Math.max(1, coded.dictionary().size());
      return 4 * rows + of(coded.dictionary()) * Math.min(rows, entries) / entries;
    } else if (vector instanceof ObjectVector) {
      long sampled = 0;
      for (int i = 0; i < SAMPLE && rows > 0; i++) {
        sampled += ofValue(vector.get((int) (rows * i / SAMPLE)));
      }
      return sampled * rows / SAMPLE;
    }
    return rows * (vector instanceof BooleanVector ? 1 : vector instanceof IntVector ? 4 : 8);
  }

  private static long ofValue(@Nullable Object value) {
    if (value instanceof Collection<?> values) {
      long sampled = values.stream().limit(4 * SAMPLE).mapToLong(Footprint::ofValue).sum();
      return 2 * OBJECT_BYTES
          + sampled * values.size() / Math.max(1, Math.min(values.size(), 4 * SAMPLE));
    } else if (value instanceof Map<?, ?> map) {
      return ofValue(map.keySet()) + ofValue(map.values()) + 2L * OBJECT_BYTES * map.size();
    } else if (value instanceof String text) {
      return 2L * OBJECT_BYTES + text.length();
    } else if (value instanceof byte[] bytes) {
      return (long) OBJECT_BYTES + bytes.length;
    }
    return value instanceof BigDecimal ? 4 * OBJECT_BYTES : OBJECT_BYTES;
  }
}
