package dev.millrace.runtime.parquet;

import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/** Which of a column's next rows have a value, and where among the page's values each has it. */
final class Presence {
  private long[] words = {};

  /** For each word, the number of values before it. */
  private int[] before = {};

  private int values;

  /** Takes the next rows' bits, which {@code levels} sets. */
  void load(int rows, ObjIntConsumer<long[]> levels) {
    int length = (rows >>> 6) + 2;
    if (words.length < length) {
      words = new long[length];
      before = new int[length];
    }
    Arrays.fill(words, 0);
    levels.accept(words, rows);
    values = 0;
    for (int word = 0; word < length; word++) {
      before[word] = values;
      values += Long.bitCount(words[word]);
    }
  }

  int values() {
    return values;
  }

  /**
   * Returns these rows' null flags, and writes their values' positions. A null has a neighbour's.
   */
  boolean[] locate(int[] rows, int count, int[] positions) {
    boolean[] nulls = new boolean[count];
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long upToRow = words[row >>> 6] << ~row;
      nulls[i] = upToRow >= 0;
      positions[i] = Math.max(0, before[row >>> 6] + Long.bitCount(upToRow) - 1);
    }
    return nulls;
  }
}
