package dev.millrace.runtime.source.csv;

import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.column.Column;
import dev.millrace.runtime.source.csv.CsvHead.Row;
import dev.millrace.runtime.source.file.TextFile;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.value.Limits;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out a CSV file's separator, header and names from its first rows and the source's options.
 */
public final class CsvSniffer {
  /** In the order that settles a tie: a comma is often part of a value in the first two. */
  private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|');

  private final TextFile file;
  private final SourceOptions options;
  private final String text;
  private final String rest;
  private final int restOffset;
  private final int restLines;
  private @Nullable Character separator;
  private int offset;
  private int lines;

  CsvSniffer(TextFile file, SourceOptions options) {
    int skipped = Objects.requireNonNullElse(options.skipRows(), 0);
    this.file = file;
    this.options = options;
    this.text = file.head(2 * (CsvHead.ROWS + skipped));
    this.offset = text.startsWith(TextFile.BYTE_ORDER_MARK) ? 1 : 0;
    this.separator = options.separator();
    skipLines(skipped);
    if (text.regionMatches(true, offset, "sep=", 0, 4)
        && offset + 5 < text.length()
        && isLineEnd(offset + 5)
        && text.charAt(offset + 4) != '"'
        && !isLineEnd(offset + 4)) {
      separator = separator == null ? text.charAt(offset + 4) : separator;
      skipLines(1);
    }
    this.rest = text.substring(offset);
    this.restOffset = offset;
    this.restLines = lines;
  }

  /** Whether the whole file is white space. */
  boolean isBlank() {
    return text.replace(TextFile.BYTE_ORDER_MARK, "").isBlank() && text.length() < CsvHead.ROWS;
  }

  CsvHead head(char with, Quoting quoting) {
    if (with == quoting.quote() || with == quoting.escape()) {
      throw file.problem(
          "has the separator '" + with + "', which cannot also be its quote or escape character.");
    }
    return new CsvHead(rest, with, quoting, options);
  }

  /** The first rows, under the separator that makes the best table of them. */
  CsvHead bestHead(char usualSeparator) {
    refuseOtherFormats(rest.stripLeading());
    Quoting quoting =
        options.quote() == null
            ? Quoting.STANDARD
            : new Quoting(options.quote(), SourceOptions.NONE, Quoting.Escapes.NOWHERE);
    if (separator != null) {
      return head(separator, quoting);
    }
    CsvHead best = null;
    for (char candidate : SEPARATORS) {
      if (rest.indexOf(candidate) >= 0) {
        CsvHead head = head(candidate, quoting);
        if (head.fit() > (best == null ? 0 : best.fit())) {
          best = head;
        }
      }
    }
    return best == null ? head(usualSeparator, quoting) : best;
  }

  CsvLayout layout(CsvHead head) {
    offset = restOffset;
    lines = restLines;
    List<Row> table = head.table();
    if (table.isEmpty()) {
      throw head.problem() != null
          ? file.problem(0, lines + 1, head.problem())
          : file.problem(
              rest.length() > Limits.CELL_CHARACTERS
                  ? "starts with a row longer than the limit of "
                      + Limits.CELL_CHARACTERS
                      + " characters."
                  : "is empty: its first " + CsvHead.ROWS + " lines have no header and no row.");
    }
    Row top = table.get(0);
    boolean header = !Boolean.FALSE.equals(options.header());
    if (options.header() == null) {
      refuseUnclearHeader(head, table);
    }
    skipLines(top.line() - 1);
    int topStart = offset;
    boolean spaced = isSpaced(currentLine(), head.separator());
    skipLines(header ? top.nextLine() - top.line() : 0);
    skipLines(header && CsvHead.isRule(currentLine().replace(head.separator(), ' ')) ? 1 : 0);
    int width =
        Math.max(
            top.extent(),
            Math.min(top.cells().size(), table.stream().mapToInt(Row::extent).max().orElse(0)));
    if (!header && options.schema().size() != width) {
      width = top.cells().size();
    }
    if (!header && options.padsShortRows()) {
      width =
          Math.max(
              Math.max(width, options.schema().size()),
              table.stream().mapToInt(Row::extent).max().orElse(0));
    }
    // Rows may end in a separator that the header lacks, but only if they all do.
    int narrowest =
        head.rowsBelowHeader().stream().mapToInt(row -> row.cells().size()).min().orElse(0);
    // Where titles come again with the header, they would pass for rows.
    boolean hasTitles =
        !text.substring(0, topStart).replace(TextFile.BYTE_ORDER_MARK, "").isBlank();
    int characters = Math.min(offset, text.length());
    return new CsvLayout(
        file,
        options,
        new Dialect(head.separator(), head.dialect().quoting(), head.dialect().padded() || spaced),
        spaced,
        new CsvLayout.Start(
            characters,
            text.substring(0, characters).getBytes(Charset.forName(file.encoding())).length,
            lines),
        header ? List.copyOf(top.cells().subList(0, top.extent())) : List.of(),
        header && !hasTitles && head.isHeaderUnmistakable(),
        names(top, width, header),
        Math.max(width, Math.max(top.cells().size(), narrowest)),
        // A program that turns each line end into two leaves an empty line after every row.
        width == 1 && !text.contains("\r\r\n"));
  }

  private String currentLine() {
    return text.substring(offset).lines().findFirst().orElse("");
  }

  private void refuseOtherFormats(String start) {
    if (start.lines().findFirst().orElse("").indexOf('\0') >= 0) {
      throw file.problem(
          "is not "
              + file.encoding()
              + " text. Set the option 'encoding', such as UTF-16LE, or 'format' if it is not text.");
    }
    String kind =
        start.startsWith("{\"")
                || start.startsWith("[{")
                || start.startsWith("[\n")
                || start.startsWith("{\n")
            ? "JSON"
            : start.regionMatches(true, 0, "<!doctype", 0, 9)
                    || start.regionMatches(true, 0, "<html", 0, 5)
                    || start.startsWith("<?xml")
                ? "HTML or XML"
                : start.startsWith("```") ? "Markdown" : null;
    if (kind != null && options.header() == null) {
      throw file.problem(
          "looks like " + kind + ", not CSV. Fix the file or set the option 'format'.");
    }
  }

  private void refuseUnclearHeader(CsvHead head, List<Row> table) {
    Row top = table.get(0);
    int line = lines + top.line();
    for (int column = 0; column < top.extent(); column++) {
      Type type = head.typeOf(top.cell(column));
      String next = table.size() > 1 ? table.get(1).cell(column) : "";
      Type below = next.isEmpty() ? type : head.typeOf(next);
      boolean namesYear = column > 0 && CsvHead.isYear(top.cell(column)) && !CsvHead.isYear(next);
      boolean alike = type.equals(below) || (type.kind().isNumeric() && below.kind().isNumeric());
      if (alike && !type.equals(Type.STRING) && !namesYear && !head.hasNumberedColumns()) {
        throw file.problem(
            0,
            line,
            SourceException.quote(top.cell(column))
                + " looks like a value, not a column's name. Set the option 'header' to true or false.");
      }
    }
    if (head.hasSecondHeader()) {
      throw file.problem(
          0,
          line,
          "this line and the next both look like headers. Set the option 'header' to true if the next is data, 'skipRows' to "
              + line
              + " if it has the names, or else 'skipRows' to "
              + (line + 1)
              + ", 'header' to false and the names in 'schema'.");
    }
  }

  private static boolean isSpaced(String line, char separator) {
    String unquoted = line.replaceAll("\"[^\"]*\"", "x").strip();
    return unquoted.indexOf(separator) >= 0
        && separator != ' '
        && IntStream.range(0, unquoted.length() - 1)
            .allMatch(at -> unquoted.charAt(at) != separator || unquoted.charAt(at + 1) == ' ')
        && unquoted.contains(separator + " ");
  }

  private List<String> names(Row top, int width, boolean header) {
    List<String> declared = options.schema().names();
    if (!header
        && declared.size() == width
        && !declared.stream().allMatch(name -> name.matches("column\\d+"))) {
      return declared;
    }
    Map<String, Integer> uses = Column.byName();
    List<String> names = new ArrayList<>();
    for (int column = 0; column < width; column++) {
      String written =
          header && !top.cell(column).isEmpty() ? top.cell(column) : "column" + (column + 1);
      String name = written;
      while (uses.putIfAbsent(name, 1) != null) {
        name = written + "_" + uses.merge(written, 1, Integer::sum);
      }
      names.add(name);
    }
    return names;
  }

  private void skipLines(int count) {
    for (int skipped = 0; skipped < count && offset < text.length(); skipped++) {
      while (offset < text.length() && !isLineEnd(offset)) {
        offset++;
      }
      offset = Math.min(text.length(), offset + (text.startsWith("\r\n", offset) ? 2 : 1));
      lines++;
    }
  }

  private boolean isLineEnd(int at) {
    return text.charAt(at) == '\n' || text.charAt(at) == '\r';
  }
}
