package dev.millrace.runtime.source.csv;

import dev.millrace.runtime.source.file.TextFile;
import dev.millrace.runtime.source.text.MalformedRow;
import dev.millrace.runtime.source.value.Chars;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Finds the headers and byte order marks that joining files leaves among the rows. */
final class RepeatedHeader {
  private static final String READ_APART =
      "If files were joined, read them from a folder instead. ";

  private final List<String> header;
  private final boolean skips;
  private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  /** Tells nearly every cell from the names without making a string of it. */
  private final BitSet shapes = new BitSet();

  RepeatedHeader(CsvLayout layout) {
    Boolean option = layout.options().skipsRepeatedHeaders();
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

  /** Whether the record is the header again. It loses a byte order mark that it starts with. */
  boolean isIn(CsvRecord record) {
    if (record.size() == 0) {
      return false;
    }
    boolean marked =
        !record.isLiteral(0)
            && record.start(0) < record.end(0)
            && record.text()[record.start(0)] == TextFile.BYTE_ORDER_MARK.charAt(0);
    if (marked) {
      record.shorten(0, unmarked(record.string(0)));
    }
    return !header.isEmpty() && (marked || hasOnlyNames(record)) && isHeader(record, marked);
  }

  private boolean hasOnlyNames(CsvRecord record) {
    char[] text = record.text();
    for (int cell = 0; cell < record.size(); cell++) {
      int start = Chars.start(text, record.start(cell), record.end(cell));
      int end = Chars.end(text, start, record.end(cell));
      if ((cell == 0 || start < end)
          && !(shapes.get(shape(text, start, end))
              && names.contains(new String(text, start, end - start)))) {
        return false;
      }
    }
    return true;
  }

  private boolean isHeader(CsvRecord record, boolean marked) {
    List<String> row =
        IntStream.range(0, record.size()).mapToObj(record::string).map(Chars::strip).toList();
    Set<String> words = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    words.addAll(row);
    if (words.equals(Set.of(""))) {
      return false;
    } else if (!repeats(row, header)) {
      if (marked || words.containsAll(names)) {
        throw new MalformedRow(
            "a file with another header seems to start here. "
                + READ_APART
                + "If the row is data, set the option 'repeatedHeaders' to keep.");
      }
      return false;
    } else if (!skips && !marked && row.containsAll(header)) {
      throw new MalformedRow(
          "the row repeats the header. "
              + READ_APART
              + "Or set the option 'repeatedHeaders' to skip or keep.");
    }
    return skips || marked;
  }
}
