package dev.millrace.runtime.source.csv;

import dev.millrace.runtime.source.file.TextFile;
import dev.millrace.runtime.source.text.MalformedRow;
import dev.millrace.runtime.source.value.Chars;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Takes out the headers and byte order marks that joining files leaves among the rows. A row's
 * cells are held back for as long as each is one of the header's names.
 */
final class RepeatedHeader {
  private static final String READ_APART =
      "If files were joined, read them from a folder instead. ";

  private final CsvRows rows;
  private final List<String> header;
  private final boolean skips;
  private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  /** Tells nearly every cell from the names without making a string of it. */
  private final BitSet shapes = new BitSet();

  private final List<String> held = new ArrayList<>();
  private final BitSet heldInQuotes = new BitSet();
  private boolean marked;

  RepeatedHeader(CsvLayout layout, CsvRows rows) {
    Boolean option = layout.options().skipsRepeatedHeaders();
    this.rows = rows;
    this.header = Boolean.FALSE.equals(option) ? List.of() : layout.header();
    this.skips = Boolean.TRUE.equals(option) || layout.isHeaderUnmistakable();
    for (String name : header) {
      names.add(name);
      shapes.set(shape(name.toCharArray(), 0, name.length()));
    }
  }

  /** Whether two rows hold the same names, but for letter case and a byte order mark. */
  static boolean repeats(List<String> row, List<String> header) {
    for (int i = 0; i < Math.max(row.size(), header.size()); i++) {
      String cell = i < row.size() ? unmarked(row.get(i)) : "";
      if (!cell.equalsIgnoreCase(i < header.size() ? header.get(i) : "")) {
        return false;
      }
    }
    return true;
  }

  /** A quote after the mark was not at the cell's start, so the parser took it for text. */
  private static String unmarked(String cell) {
    if (!cell.startsWith(TextFile.BYTE_ORDER_MARK)) {
      return cell;
    }
    return cell.length() > 2 && cell.charAt(1) == '"' && cell.endsWith("\"")
        ? cell.substring(2, cell.length() - 1).replace("\"\"", "\"")
        : cell.substring(1);
  }

  private static int shape(char[] text, int from, int to) {
    return from == to ? 0 : ((to - from) % 32 << 7) + Character.toLowerCase(text[from]) % 128;
  }

  /** Keeps the cell for now, or else hands on those before it and returns false. */
  boolean holds(int index, char[] text, int from, int to, boolean quoted) {
    if (index != held.size()) {
      return false;
    } else if (index == 0) {
      marked = !quoted && from < to && text[from] == TextFile.BYTE_ORDER_MARK.charAt(0);
    }
    int start = Chars.start(text, from, to);
    int end = Chars.end(text, start, to);
    if (marked
        || (index > 0 && start == end)
        || (shapes.get(shape(text, start, end))
            && names.contains(new String(text, start, end - start)))) {
      String cell = new String(text, from, to - from);
      held.add(index == 0 && marked ? unmarked(cell) : cell);
      heldInQuotes.set(index, quoted);
      return true;
    }
    release();
    return false;
  }

  /** Hands on the row that has just ended, unless it is the header again, which it returns. */
  boolean endRow() {
    if (held.isEmpty()) {
      return false;
    }
    List<String> row = new ArrayList<>();
    Set<String> words = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String cell : held) {
      row.add(Chars.strip(cell));
    }
    words.addAll(row);
    if (header.isEmpty() || words.equals(Set.of(""))) {
      release();
    } else if (!repeats(row, header)) {
      if (marked || words.containsAll(names)) {
        throw new MalformedRow(
            "a file with another header seems to start here. "
                + READ_APART
                + "If the row is data, set the option 'repeatedHeaders' to keep.");
      }
      release();
    } else if (skips || marked) {
      held.clear();
      return true;
    } else if (row.containsAll(header)) {
      throw new MalformedRow(
          "the row repeats the header. "
              + READ_APART
              + "Or set the option 'repeatedHeaders' to skip or keep.");
    } else {
      release();
    }
    return false;
  }

  private void release() {
    for (int index = 0; index < held.size(); index++) {
      char[] text = held.get(index).toCharArray();
      rows.take(index, text, 0, text.length, heldInQuotes.get(index));
    }
    held.clear();
  }

  /** Forgets a row that was malformed. */
  void reset() {
    held.clear();
  }
}
