package dev.millrace.runtime.source.csv;

import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.text.BadRow;
import dev.millrace.runtime.source.text.MalformedRow;
import dev.millrace.runtime.source.text.TextLayout;
import dev.millrace.runtime.source.text.TextSource;
import dev.millrace.runtime.source.value.Chars;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The data rows in a range of a CSV file. Empty ones are passed over, and ragged ones are bad. */
final class CsvRows implements TextLayout.Rows, CsvParser.Cells {
  private static final List<String> TOTALS =
      List.of("total", "totals", "grand total", "subtotal", "sum");
  private static final char[] NO_TEXT = {};

  private final CsvLayout layout;
  private final long from;
  private final boolean reachesEnd;
  private final int width;
  private final boolean trims;
  private final boolean skipsTotals;
  private final boolean checksLineBreaks;
  private final CsvParser.Cells cells;
  private final Reader text;
  private final RepeatedHeader headers;
  private final FooterNotes footer = new FooterNotes();
  private final CsvParser parser;

  /** The row's first cells, held back for as long as the row may prove empty. */
  private final List<String> blanks = new ArrayList<>();

  private boolean started;
  private boolean saysTotal;
  private boolean skipped;
  private boolean overflows;
  private int count;
  private int lastFilled;
  private @Nullable String problem;
  private @Nullable BadRow bad;

  /** How many cells go on as they are, once the row is known to be data. */
  private int untouched;

  /** The line of the latest row, if that row says "Total". */
  private long totalLine;

  CsvRows(CsvLayout layout, long from, long to, CsvParser.Cells cells) {
    SourceOptions options = layout.options();
    this.layout = layout;
    this.from = from;
    this.reachesEnd = to == layout.file().size();
    this.width = layout.names().size();
    this.trims = Objects.requireNonNullElse(options.trim(), layout.spaced());
    this.skipsTotals = Boolean.TRUE.equals(options.skipsTotals());
    this.checksLineBreaks =
        options.quote() == null
            && width > 1
            && Quoting.isOftenUnquoted(layout.dialect().separator())
            && layout.dialect().quoting().quote() != SourceOptions.NONE;
    this.cells = cells;
    try {
      Reader range = layout.file().open(from, to);
      range.skip(from == 0 ? layout.start().characters() : 0);
      text = reachesEnd ? new WithoutFooter(range, layout) : range;
    } catch (IOException e) {
      throw layout.file().failure(e);
    }
    headers = new RepeatedHeader(layout, this);
    parser =
        options.setsBadRowsAside()
            ? new EscapingCsvParser(text, layout.dialect(), this)
            : CsvParser.of(text, layout.dialect(), this);
  }

  private static boolean saysTotal(char[] text, int from, int to) {
    int start = Chars.start(text, from, to);
    return start < to
        && "tTgGsS".indexOf(text[start]) >= 0
        && Chars.end(text, start, to) - start < 16
        && TOTALS.contains(
            new String(text, from, to - from).replace(":", "").strip().toLowerCase(Locale.ROOT));
  }

  @Override
  public boolean next() {
    bad = null;
    try {
      do {
        if (!readRecord()) {
          refuseLastRows();
          return false;
        }
      } while (!started || skipped);
      endRow();
    } catch (IOException e) {
      throw layout.file().failure(e);
    } catch (MalformedRow e) {
      headers.reset();
      Optional<String> written =
          layout.options().setsBadRowsAside() && parser instanceof EscapingCsvParser keeping
              ? keeping.written()
              : Optional.empty();
      bad =
          new BadRow(
              line(),
              written.orElseThrow(() -> layout.file().problem(from, line(), e.problem())),
              e.problem());
    }
    return true;
  }

  private boolean readRecord() throws IOException {
    started = false;
    skipped = false;
    overflows = false;
    problem = null;
    count = 0;
    lastFilled = 0;
    untouched = 0;
    blanks.clear();
    if (!parser.next()) {
      return false;
    }
    boolean isHeader = headers.endRow();
    if (!started && !isHeader && layout.emptyLineIsNull()) {
      started = true;
      saysTotal = false;
      count = 1;
      cells.add(0, NO_TEXT, 0, 0, false);
    } else if (!started) {
      footer.emptyRow();
    }
    return true;
  }

  private void endRow() {
    for (; count < width && layout.options().padsShortRows(); count++) {
      cells.add(count, NO_TEXT, 0, 0, false);
    }
    if (count < width || count > layout.maxCells() || overflows) {
      throw new MalformedRow(ragged());
    } else if (problem != null) {
      throw new MalformedRow(problem);
    }
    totalLine = saysTotal ? line() : 0;
    footer.endRow(line(), lastFilled, width);
  }

  private String ragged() {
    return "the row has "
        + count
        + (count == 1 ? " cell" : " cells")
        + ", but the table has "
        + width
        + (width == 1 ? " column. " : " columns. ")
        + (count < width
            ? "Is the file cut off? If rows leave off their last cells, set the option 'shortRows' to pad. For lines below the table, set 'footerRows'. "
            : "A cell that holds the separator needs quotes. ")
        + "If the header or the separator "
        + SourceException.quote(String.valueOf(layout.dialect().separator()).replace("\t", "\\t"))
        + " is wrong, set the option 'skipRows' or 'separator'.";
  }

  private void refuseLastRows() {
    // A long file's end may never be examined, so there the word alone must decide.
    if (reachesEnd && (from > 0 || characters() > TextSource.EXAMINED_OF_ANY_FILE)) {
      refuseTotals(totalLine);
    }
    if (reachesEnd
        && footer.rows() > 0
        && totalLine == 0
        && layout.options().footerRows() == null) {
      throw layout
          .file()
          .problem(
              from,
              footer.line(),
              "this looks like a note below the table. Set the option 'footerRows' to "
                  + footer.rows()
                  + " to leave it out, or to 0 if it is data.");
    }
  }

  @Override
  public @Nullable BadRow bad() {
    return bad;
  }

  /** Whether the first cell that the row fills is a word such as "Total". */
  boolean saysTotal() {
    return saysTotal;
  }

  /** A spreadsheet's row of totals would count every amount twice. Line zero stands for no row. */
  void refuseTotals(long line) {
    if (line > 0 && layout.options().skipsTotals() == null) {
      throw layout
          .file()
          .problem(
              from,
              line,
              "this looks like a row of totals. Set the option 'totalRows' to skip or keep.");
    }
  }

  @Override
  public void add(int index, char[] chars, int cellFrom, int cellTo, boolean quoted) {
    if (quoted && checksLineBreaks) {
      refuseSwallowedRows(index, chars, cellFrom, cellTo);
    }
    if (index < untouched) {
      count = index + 1;
      lastFilled = cellFrom < cellTo ? index : lastFilled;
      cells.add(index, chars, cellFrom, cellTo, quoted);
    } else if (!headers.holds(index, chars, cellFrom, cellTo, quoted)) {
      take(index, chars, cellFrom, cellTo, quoted);
    }
  }

  /** In a file with no quoting, two stray quotes would make one cell of the rows between them. */
  private void refuseSwallowedRows(int index, char[] chars, int cellFrom, int cellTo) {
    int column = index;
    boolean hasLineBreak = false;
    for (int at = cellFrom; at < cellTo; at++) {
      if (chars[at] == '\n' && column != width - 1) {
        return;
      }
      hasLineBreak |= chars[at] == '\n';
      column = chars[at] == '\n' ? 0 : column + (chars[at] == layout.dialect().separator() ? 1 : 0);
    }
    if (hasLineBreak && column == index) {
      refuse(
          "a quoted cell spans lines that are whole rows by themselves. Set the option 'quote' to none if they are, or to '\"' if not.");
    }
  }

  /** Takes a cell of a row that is no header. */
  void take(int index, char[] chars, int cellFrom, int cellTo, boolean quoted) {
    count = index + 1;
    if (!started) {
      if (!quoted && Chars.start(chars, cellFrom, cellTo) == cellTo) {
        blanks.add(cellFrom == cellTo ? "" : new String(chars, cellFrom, cellTo - cellFrom));
        return;
      }
      started = true;
      saysTotal = saysTotal(chars, cellFrom, cellTo);
      skipped = skipsTotals && saysTotal;
      untouched = skipped || trims ? 0 : width;
      for (int blank = 0; blank < blanks.size(); blank++) {
        pass(blank, blanks.get(blank).toCharArray(), 0, blanks.get(blank).length(), false);
      }
    }
    pass(index, chars, cellFrom, cellTo, quoted);
  }

  private void pass(int index, char[] chars, int cellFrom, int cellTo, boolean quoted) {
    if (skipped) {
      return;
    }
    lastFilled = cellFrom < cellTo ? index : lastFilled;
    if (index == 0) {
      footer.firstCell(chars, cellFrom, cellTo);
    }
    if (index >= width) {
      overflows |= Chars.start(chars, cellFrom, cellTo) < cellTo;
    } else if (trims && !quoted) {
      int start = Chars.start(chars, cellFrom, cellTo);
      cells.add(index, chars, start, Chars.end(chars, start, cellTo), false);
    } else {
      cells.add(index, chars, cellFrom, cellTo, quoted);
    }
  }

  /** Fails the row at its end, unless it is ragged, which would be the deeper cause. */
  void refuse(String reason) {
    problem = problem == null ? reason : problem;
  }

  /** The row's line, counted from the start of the range. */
  long line() {
    return parser.line() + (from == 0 ? layout.start().lines() : 0);
  }

  @Override
  public long characters() {
    return parser.characters();
  }

  @Override
  public void close() {
    try {
      text.close();
    } catch (IOException e) {
      throw layout.file().failure(e);
    }
  }
}
