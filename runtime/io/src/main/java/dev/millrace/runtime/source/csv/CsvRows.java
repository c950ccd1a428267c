package dev.millrace.runtime.source.csv;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.text.TextLayout;
import dev.millrace.runtime.source.text.TextSource;
import dev.millrace.runtime.source.value.Chars;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The data rows in a range of a CSV file: empty ones are passed over, and ragged ones refused. */
final class CsvRows implements TextLayout.Rows, CsvParser.Cells {
  private static final List<String> TOTALS =
      List.of("total", "totals", "grand total", "subtotal", "sum");

  private final CsvLayout layout;
  private final long from;
  private final boolean reachesEnd;
  private final int width;
  private final boolean trims;
  private final boolean skipsTotals;
  private final CsvParser.Cells cells;
  private final Reader text;
  private final RepeatedHeader headers;
  private final CsvParser parser;

  /** The row's first cells, held back for as long as the row may prove empty. */
  private final List<String> blanks = new ArrayList<>();

  private boolean started;
  private boolean saysTotal;
  private boolean skipped;
  private boolean overflows;
  private int count;
  private @Nullable String problem;

  /** How many cells go on as they are, once the row is known to be data. */
  private int untouched;

  /** The line of the latest row, if that row says "Total". */
  private long totalLine;

  CsvRows(CsvLayout layout, long from, long to, CsvParser.Cells cells) {
    this.layout = layout;
    this.from = from;
    this.reachesEnd = to == layout.file().size();
    this.width = layout.names().size();
    this.trims = Objects.requireNonNullElse(layout.options().trim(), layout.dialect().spaced());
    this.skipsTotals = Boolean.TRUE.equals(layout.options().skipsTotals());
    this.cells = cells;
    try {
      text = layout.file().open(from, to);
      if (from == 0) {
        text.skip(layout.start().characters());
      }
    } catch (IOException e) {
      throw layout.file().failure(e);
    }
    headers = new RepeatedHeader(layout, this);
    parser = new CsvParser(text, layout.dialect().separator(), layout.dialect().padded(), this);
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
    try {
      do {
        started = false;
        skipped = false;
        count = 0;
        untouched = 0;
        blanks.clear();
        if (!parser.next()) {
          // A long file's end may never be examined, so there the word alone must decide.
          if (reachesEnd && (from > 0 || characters() > TextSource.EXAMINED_OF_ANY_FILE)) {
            refuseTotals(totalLine);
          }
          return false;
        }
        headers.endRow();
      } while (!started || skipped);
    } catch (IOException e) {
      throw layout.file().failure(e);
    } catch (CsvParser.Malformed e) {
      throw failure(requireNonNull(e.getMessage()));
    }
    if (count < width || count > layout.maxCells() || overflows) {
      throw failure(
          "the row has "
              + count
              + (count == 1 ? " cell" : " cells")
              + ", but the table has "
              + width
              + (width == 1 ? " column. " : " columns. ")
              + (count < width
                  ? "Is the file cut off? "
                  : "A cell that holds the separator needs quotes. ")
              + "If the header or the separator "
              + SourceException.quote(
                  String.valueOf(layout.dialect().separator()).replace("\t", "\\t"))
              + " is wrong, set the option 'skipRows' or 'separator'.");
    }
    if (problem != null) {
      throw failure(problem);
    }
    totalLine = saysTotal ? line() : 0;
    return true;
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
    if (index < untouched) {
      count = index + 1;
      cells.add(index, chars, cellFrom, cellTo, quoted);
    } else if (!headers.holds(index, chars, cellFrom, cellTo, quoted)) {
      take(index, chars, cellFrom, cellTo, quoted);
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

  private SourceException failure(String reason) {
    return layout.file().problem(from, line(), reason);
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
