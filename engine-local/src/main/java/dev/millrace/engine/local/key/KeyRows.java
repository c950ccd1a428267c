package dev.millrace.engine.local.key;

import dev.millrace.engine.local.vector.Vectors;
import java.util.Arrays;

/** The words of distinct keys, one key after another. A key's number is its position. */
final class KeyRows {
  private final int width;
  private long[] words = {};
  private int size;

  KeyRows(int width) {
    this.width = width;
  }

  int width() {
    return width;
  }

  int size() {
    return size;
  }

  long word(int number, int column) {
    return words[number * width + column];
  }

  void reserve(int more) {
    long wanted = ((long) size + more) * width;
    if (wanted > words.length) {
      words = Arrays.copyOf(words, Vectors.grownLength(words.length, wanted));
    }
  }

  int append(long[][] columns, int row) {
    for (int column = 0; column < width; column++) {
      words[size * width + column] = columns[column][row];
    }
    return size++;
  }

  boolean matches(int number, long[][] columns, int row) {

    for (int column = 0; column < width; column++) {
      if (words[number * width + column] != columns[column][row]) {
        return false;
      }
    }
    return true;
  }

  /** For each row whose number is not negative, whether it has another key than that one. */
  boolean[] differ(int[] numbers, long[][] columns) {
    boolean[] differs = new boolean[numbers.length];
    for (int column = 0; column < width && size > 0; column++) {
      long[] values = columns[column];
      for (int row = 0; row < numbers.length; row++) {
        differs[row] |= word(Math.max(0, numbers[row]), column) != values[row];
      }
    }
    return differs;
  }

  long[] column(int column) {
    long[] values = new long[size];
    for (int number = 0; number < size; number++) {
      values[number] = word(number, column);
    }
    return values;
  }

  long[][] columns() {
    long[][] columns = new long[width][];
    Arrays.setAll(columns, this::column);
    return columns;
  }
}
