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
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The data rows in a range of a CSV file. Empty ones are passed over, and ragged ones are bad. */
final class CsvRows implements TextLayout.Rows {
  private static final List<String> TOTALS =
      List.of("total", "totals", "grand total", "subtotal", "sum");

  private final CsvLayout layout;
  private final long from;
  private final boolean reachesEnd;
  private final int width;
  private final boolean trims;
  private final boolean skipsTotals;
  private final boolean checksLineBreaks;
  private final Consumer<CsvRecord> taker;
  private final CsvRecord record;
  private final Reader text;
  private final RepeatedHeader headers;
  private final FooterNotes footer;
  private final CsvParser parser;

  private boolean saysTotal;
  private @Nullable BadRow bad;

  /** The line of the latest row, if that row says "Total". */
  private long totalLine;

  /** The taker gets each row with at least a cell for each column, and may find it malformed. */
  CsvRows(CsvLayout layout, long from, long to, Consumer<CsvRecord> taker) {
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
    this.taker = taker;
    this.record = new CsvRecord(layout.maxCells());
    try {
      Reader range = layout.file().open(from, to);
      range.skip(from == 0 ? layout.start().characters() : 0);
      text = reachesEnd ? new WithoutFooter(range, layout) : range;
    } catch (IOException e) {
      throw layout.file().failure(e);
    }
    headers = new RepeatedHeader(layout);
    footer = new FooterNotes(width);
    parser =
        options.setsBadRowsAside()
            ? new EscapingCsvParser(text, layout.dialect(), record)
            : CsvParser.of(text, layout.dialect(), record);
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
        if (!parser.next()) {
          refuseLastRows();
          return false;
        }
      } while (!isData());
      checkCells();
      handOver();
    } catch (IOException e) {
      throw layout.file().failure(e);
    } catch (MalformedRow e) {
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

  private boolean isData() {
    boolean isHeader = headers.isIn(record);
    int first = record.firstFilled();
    if (!isHeader && first < record.size()) {
      saysTotal = saysTotal(record.text(), record.start(first), record.end(first));
      return !(skipsTotals && saysTotal);
    } else if (!isHeader && layout.emptyLineIsNull()) {
      saysTotal = false;
      record.clear();
      record.pad(1);
      return true;
    }
    footer.emptyRow();
    return false;
  }

  private void checkCells() {
    if (layout.options().padsShortRows()) {
      record.pad(width);
    }
    boolean isRagged = record.size() < width || record.size() > layout.maxCells();
    for (int cell = width; cell < record.size(); cell++) {
      isRagged |= !record.isBlank(cell);
    }
    if (isRagged) {
      throw new MalformedRow(ragged());
    }
    for (int cell = 0; checksLineBreaks && cell < width; cell++) {
      if (record.isLiteral(cell)) {
        refuseSwallowedRows(cell, record.text(), record.start(cell), record.end(cell));
      }
    }
  }

  /** Notes below the table are judged as they are written, and only among rows that were taken. */
  private void handOver() {
    int firstFrom = record.start(0);
    int firstTo = record.end(0);
    int lastFilled = record.lastFilled();
    if (trims) {
      record.trim();
    }
    taker.accept(record);
    totalLine = saysTotal ? line() : 0;
    footer.row(line(), record.text(), firstFrom, firstTo, lastFilled);
  }

  private String ragged() {
    int count = record.size();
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
      throw new MalformedRow(
          "a quoted cell spans lines that are whole rows by themselves. Set the option 'quote' to none if they are, or to '\"' if not.");
    }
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
