package dev.millrace.runtime.source.csv;

import dev.millrace.runtime.source.text.MalformedRow;
import dev.millrace.runtime.source.value.Chars;
import dev.millrace.runtime.source.value.Limits;
import java.util.Arrays;

/**
 * One record's cells, as ranges of one array. It is filled again for each record. With a copy
 * between them, the JIT compiler takes the parser and each user of cells apart, and much sooner.
 */
final class CsvRecord {
  /** Enough to tell whether a cell beyond the table is blank, or a name. */
  private static final int KEPT_OF_SURPLUS_CELL = 256;

  private final int wholeCells;
  private char[] text = new char[256];
  private int length;
  private int[] starts = new int[16];
  private int[] ends = new int[16];
  private boolean[] literal = new boolean[16];
  private int size;

  /** Cells after the first {@code wholeCells} may be cut short. */
  CsvRecord(int wholeCells) {
    this.wholeCells = wholeCells;
  }

  void clear() {
    length = 0;
    size = 0;
  }

  void add(char[] cell, int from, int count, boolean isLiteral) {
    if (size < wholeCells) {
      append(cell, from, count, isLiteral);
    } else {
      int start = Chars.start(cell, from, from + count);
      append(cell, start, Math.min(from + count - start, KEPT_OF_SURPLUS_CELL), isLiteral);
    }
  }

  private void append(char[] cell, int from, int count, boolean isLiteral) {
    if (size == starts.length || length + count > text.length) {
      grow(count);
    }
    System.arraycopy(cell, from, text, length, count);
    starts[size] = length;
    length += count;
    ends[size] = length;
    literal[size++] = isLiteral;
  }

  private void grow(int count) {
    if (length + count > text.length) {
      text = Arrays.copyOf(text, length + count + length / 2);
    }
    if (size >= Limits.COLUMNS) {
      throw new MalformedRow("the row has more than the limit of " + Limits.COLUMNS + " cells.");
    } else if (size == starts.length) {
      starts = Arrays.copyOf(starts, Math.min(2 * size, Limits.COLUMNS));
      ends = Arrays.copyOf(ends, starts.length);
      literal = Arrays.copyOf(literal, starts.length);
    }
  }

  /** Adds empty cells until there are so many. */
  void pad(int width) {
    while (size < width) {
      add(text, 0, 0, false);
    }
  }

  /** Gives a cell text that is no longer than its own. */
  void shorten(int cell, String shorter) {
    shorter.getChars(0, shorter.length(), text, starts[cell]);
    ends[cell] = starts[cell] + shorter.length();
  }

  /** Takes the spaces from around each cell that is not literal. */
  void trim() {
    for (int cell = 0; cell < size; cell++) {
      if (!literal[cell]) {
        starts[cell] = Chars.start(text, starts[cell], ends[cell]);
        ends[cell] = Chars.end(text, starts[cell], ends[cell]);
      }
    }
  }

  int size() {
    return size;
  }

  char[] text() {
    return text;
  }

  int start(int cell) {
    return starts[cell];
  }

  int end(int cell) {
    return ends[cell];
  }

  /** Whether the cell was quoted or escaped, so that it is text even if it is empty. */
  boolean isLiteral(int cell) {
    return literal[cell];
  }

  boolean isBlank(int cell) {
    return Chars.start(text, starts[cell], ends[cell]) == ends[cell];
  }

  String string(int cell) {
    return new String(text, starts[cell], ends[cell] - starts[cell]);
  }

  /** The first cell that is literal or not blank, or else the size. */
  int firstFilled() {
    int cell = 0;
    while (cell < size && !literal[cell] && isBlank(cell)) {
      cell++;
    }
    return cell;
  }

  /** The last cell that has any character, or else the first. */
  int lastFilled() {
    int cell = size - 1;
    while (cell > 0 && starts[cell] == ends[cell]) {
      cell--;
    }
    return cell;
  }
}
