package dev.millrace.runtime.source.csv;

import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.column.Evidence;
import dev.millrace.runtime.source.column.Examiner;
import dev.millrace.runtime.source.column.Sign;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.text.MalformedRow;
import dev.millrace.runtime.source.value.Chars;
import dev.millrace.runtime.source.value.Limits;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A file's first rows as one separator would part them, and where the table starts among them. */
final class CsvHead {
  static final int ROWS = 100;
  private static final int MAX_TITLE_ROWS = 30;

  /** Fewer names may well be a row of the table too, as in a list of words or pairs of them. */
  private static final int UNMISTAKABLE_WORDS = 3;

  /** A record's cells without the spaces around them. Its line is counted from 1. */
  record Row(int line, int nextLine, List<String> cells) {
    int filled() {
      return cells.size() - Collections.frequency(cells, "");
    }

    /** The cells up to the last that holds something. */
    int extent() {
      int extent = cells.size();
      while (extent > 0 && cells.get(extent - 1).isEmpty()) {
        extent--;
      }
      return extent;
    }

    String cell(int index) {
      return index < cells.size() ? cells.get(index) : "";
    }
  }

  private static final Pattern RULE = Pattern.compile("[-=+: ]*+");

  private Dialect dialect;
  private final Examiner examiner;
  private final List<Row> rows = new ArrayList<>();
  private @Nullable String problem;
  private int first;
  private boolean mayHaveTitle;
  private boolean isFirstRow;
  private boolean startsQuoted;
  private boolean hasNullMark;

  CsvHead(String text, char separator, Quoting quoting, SourceOptions options) {
    this.dialect = new Dialect(separator, quoting, false);
    this.examiner = new Examiner(options);
    if (!parse(text)
        && separator != ' '
        && (text.contains(" " + quoting.quote()) || text.contains(quoting.quote() + " "))) {
      dialect = new Dialect(separator, quoting, true);
      rows.clear();
      problem = null;
      parse(text);
    }
    first = nextFilled(0);
    if (options.skipRows() == null && !Boolean.FALSE.equals(options.header())) {
      skipTitles();
    }
  }

  /** Whether no quote stands apart from its separator. */
  private boolean parse(String text) {
    List<String> unquoted = new ArrayList<>();
    CsvRecord record = new CsvRecord(Limits.COLUMNS);
    CsvParser parser = CsvParser.of(new StringReader(text), dialect, record);
    // A row is kept once the next one starts, so the last, which may be cut short, never is.
    Row last = null;
    isFirstRow = true;
    try {
      while (rows.size() < ROWS && parser.next()) {
        keep(last, parser.line());
        List<String> cells = cells(record, unquoted);
        boolean isRule =
            cells.stream().allMatch(CsvHead::mayBeRule) && isRule(String.join(" ", cells));
        last = new Row((int) parser.line(), 0, isRule ? List.of() : cells);
        isFirstRow = false;
      }
    } catch (MalformedRow e) {
      keep(last, parser.line());
      cells(record, unquoted);
      problem = e.getMessage();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return !CsvParser.TEXT_AFTER_QUOTE.equals(problem)
        && unquoted.stream().noneMatch(cell -> cell.indexOf(dialect.quoting().quote()) == 0);
  }

  /** A record's cells without their spaces. Notes how they are quoted. */
  private List<String> cells(CsvRecord record, List<String> unquoted) {
    List<String> cells = new ArrayList<>();
    for (int index = 0; index < record.size(); index++) {
      String cell = Chars.strip(record.string(index));
      cells.add(cell);
      if (record.isLiteral(index)) {
        startsQuoted |= isFirstRow;
      } else {
        unquoted.add(cell);
        hasNullMark |= cell.equals("\\N");
      }
    }
    return cells;
  }

  /** Whether a line only draws a border, as database tools and reports do. */
  static boolean isRule(String line) {
    return (line.contains("---") || line.contains("===")) && RULE.matcher(line).matches();
  }

  private void keep(@Nullable Row row, long nextLine) {
    if (row != null) {
      rows.add(new Row(row.line, (int) nextLine, row.cells));
    }
  }

  private int nextFilled(int from) {
    int index = from;
    while (index < rows.size() && rows.get(index).filled() == 0) {
      index++;
    }
    return index;
  }

  /**
   * Moves on to a later row of names, if all rows above it are narrower and something sets them
   * apart.
   */
  private void skipTitles() {
    List<Row> table = table();
    int widest = 0;
    for (int index = first; index < Math.min(rows.size(), MAX_TITLE_ROWS); index++) {
      Row row = rows.get(index);
      // A header may start with # too, but it is as wide as the table.
      boolean comment =
          row.cell(0).startsWith("#")
              && row.cells.size() != table.get(table.size() - 1).cells.size();
      if (index > first && !comment && row.filled() > Math.max(1, widest) && isNames(row)) {
        Row above = rows.get(index - 1);
        // With no row below it, this may as well be the last value of a single column.
        boolean believable = table(index).size() > 1 || table.size() == 2;
        boolean apart = believable && (above.filled() == 0 || above.cell(0).startsWith("#"));
        if (apart || (widest <= 1 && headsValues(index))) {
          first = index;
          return;
        }
        mayHaveTitle |=
            widest <= 1
                && table(index).size() > 1
                && table(index).stream().allMatch(below -> below.cells.size() == row.cells.size());
      }

      widest = Math.max(widest, comment ? 1 : row.extent());
    }
  }

  private boolean isNames(Row row) {
    return row.cells.stream().allMatch(cell -> isYear(cell) || typeOf(cell).equals(Type.STRING));
  }

  static boolean isYear(String cell) {
    return cell.length() == 4
        && (cell.startsWith("19") || cell.startsWith("20"))
        && Chars.isDigit(cell.charAt(2))
        && Chars.isDigit(cell.charAt(3));
  }

  Type typeOf(String cell) {
    return examiner.alone(cell).type();
  }

  /** Whether some word of the row stands above nothing but numbers or dates. */
  private boolean headsValues(int index) {
    Row row = rows.get(index);
    List<Row> below = rowsBelow(index);
    for (int column = 0; column < row.extent(); column++) {
      if (!row.cell(column).isEmpty() && holdsOnlyValues(below, column)) {
        return true;
      }
    }
    return false;
  }

  private boolean holdsOnlyValues(List<Row> table, int column) {
    boolean filled = false;
    for (Row row : table) {
      if (isWord(row.cell(column))) {
        return false;
      }
      filled |= !row.cell(column).isEmpty();
    }
    return filled;
  }

  private boolean isWord(String cell) {
    Evidence shown = examiner.alone(cell);
    return !shown.isEmpty() && !shown.has(Sign.NULL_WORD) && shown.type().equals(Type.STRING);
  }

  /**
   * Whether the first row's numbers count its columns, as 0, 1, 2 does, and the rows below are
   * unlike it.
   */
  boolean hasNumberedColumns() {
    Row top = rows.get(first);
    List<Integer> numbered =
        IntStream.range(0, top.extent())
            .filter(column -> !typeOf(top.cell(column)).equals(Type.STRING))
            .boxed()
            .toList();
    if (numbered.size() < 2
        || !numbered.stream().allMatch(column -> top.cell(column).matches("\\d{1,9}"))) {
      return false;
    }
    int start = Integer.parseInt(top.cell(numbered.get(0)));
    List<Row> below = rowsBelowHeader();
    return IntStream.range(0, numbered.size())
            .allMatch(at -> Integer.parseInt(top.cell(numbered.get(at))) == start + at)
        && (numbered.stream()
                .allMatch(
                    column ->
                        below.stream()
                            .anyMatch(row -> typeOf(row.cell(column)).equals(Type.DOUBLE)))
            || IntStream.range(0, top.extent())
                .anyMatch(column -> isWord(top.cell(column)) && holdsOnlyValues(below, column)));
  }

  /** Whether no row of data could be the same as the header. */
  boolean isHeaderUnmistakable() {
    int words = 0;
    List<Row> below = rowsBelowHeader();
    List<String> names = rows.get(first).cells;
    for (int column = 0; column < names.size(); column++) {
      String name = names.get(column);
      if (isWord(name)
          && ((name.length() > 1 && ++words == UNMISTAKABLE_WORDS)
              || holdsOnlyValues(below, column))) {
        return true;
      }
    }
    return false;
  }

  List<Row> rowsBelowHeader() {
    return rowsBelow(first);
  }

  /** The later rows that are not empty, and do not repeat this one. */
  private List<Row> rowsBelow(int index) {
    List<Row> below = new ArrayList<>();
    for (Row row : rows.subList(index + 1, rows.size())) {
      if (row.extent() > 0 && !RepeatedHeader.repeats(row.cells, rows.get(index).cells)) {
        below.add(row);
      }
    }
    return below;
  }

  /** Whether the table's second row, like its first, holds words above values. */
  boolean hasSecondHeader() {
    int second = first + 1;
    if (second >= rows.size() || !isNames(rows.get(second))) {
      return false;
    }
    Row top = rows.get(first);
    Row next = rows.get(second);
    boolean groups =
        next.filled() > top.filled()
            && (!top.cell(0).isEmpty() || next.filled() > top.filled() + 1);
    boolean units =
        next.filled() > 0
            && next.filled() < top.filled()
            && table(second + 1).size() > 1
            && IntStream.range(0, next.extent())
                .allMatch(
                    column ->
                        next.cell(column).isEmpty() || isUnit(next.cell(column), column, second));
    return units
        || (groups
            && top.cells.size() == next.cells.size()
            && (top.extent() == 1 || headsValues(second)));
  }

  private boolean isUnit(String cell, int column, int index) {
    List<Row> below = table(index + 1);
    return below.stream().noneMatch(row -> row.cell(column).equals(cell))
        && below.stream()
            .map(row -> row.cell(column))
            .allMatch(value -> value.isEmpty() || typeOf(value).kind().isNumeric());
  }

  /** The table's rows that are not empty, its header included. */
  List<Row> table() {
    return table(first);
  }

  private List<Row> table(int from) {
    return rows.stream().skip(from).filter(row -> row.filled() > 0).toList();
  }

  /** From 0 to about 1: how well the separator makes a table of the rows. */
  double fit() {
    List<Row> table = table();
    if (table.isEmpty() || table.get(0).cells.size() < 2) {
      return mayHaveTitle ? 0.001 : 0;
    }
    Row top = table.get(0);
    long even =
        table.stream()
            .filter(row -> row.extent() <= top.cells.size() && row.cells.size() >= top.extent())
            .count();
    return (double) even / table.size() - first * 1e-6;
  }

  char separator() {
    return dialect.separator();
  }

  Dialect dialect() {
    return dialect;
  }

  /** Whether the first row has a quoted cell. */
  boolean startsQuoted() {
    return startsQuoted;
  }

  /** Whether a cell is {@code \N}, which only writers that escape with backslashes use. */
  boolean hasNullMark() {
    return hasNullMark;
  }

  /** Why parsing stopped early, if it did. */
  @Nullable String problem() {
    return problem;
  }

  private static boolean mayBeRule(String cell) {
    return cell.isEmpty() || !Character.isLetterOrDigit(cell.charAt(0));
  }
}
