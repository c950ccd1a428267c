package dev.millrace.runtime.source.csv;

import dev.millrace.runtime.source.column.Evidence;
import dev.millrace.runtime.source.column.Examiner;
import dev.millrace.runtime.source.column.Sample;
import dev.millrace.runtime.source.column.Sign;
import dev.millrace.runtime.source.value.DecimalMark;
import java.util.BitSet;

/** One pass over a CSV file's first rows, to see what its columns hold. */
final class CsvExamination {
  /** A spreadsheet adds up exact amounts, and saves them rounded. */
  private static final double ROUNDING = 1e-3;

  private final CsvLayout layout;
  private final Examiner examiner;
  private final Evidence all = new Evidence();
  private final Evidence[] columns;
  private final CsvRows rows;
  private final double[] sums;
  private final BitSet unquoted = new BitSet();
  private boolean hasGap;
  private boolean holdsSum;
  private boolean hasBadRows;
  private boolean keepsQuotes;

  CsvExamination(CsvLayout layout) {
    this.layout = layout;
    this.examiner =
        new Examiner(
            layout.options(), layout.hasSemicolons() ? DecimalMark.COMMA : DecimalMark.POINT);
    this.columns = layout.names().stream().map(all::field).toArray(Evidence[]::new);
    this.sums = new double[columns.length];
    this.rows = new CsvRows(layout, 0, layout.file().size(), this::examine);
  }

  Sample run(long characters) {
    boolean isWhole = false;
    try (rows) {
      long count = 0;
      long totalsLine = 0;
      boolean firstWasTyped = false;
      while (rows.characters() <= characters || (count == 0 && !hasBadRows)) {
        if (!rows.next()) {
          rows.refuseTotals(totalsLine);
          isWhole = true;
          break;
        } else if (rows.bad() != null) {
          hasBadRows = true;
          continue;
        }
        totalsLine =
            rows.saysTotal() && count > 0 && (hasGap || firstWasTyped || holdsSum)
                ? rows.line()
                : 0;
        if (holdsSum && count > 1) {
          rows.refuseTotals(totalsLine);
        }
        firstWasTyped = !columns[0].has(Sign.TEXT);
        count++;
      }
    }
    return new Sample(layout.file().bytes().toString(), all, layout.hasSemicolons(), isWhole);
  }

  boolean hasBadRows() {
    return hasBadRows;
  }

  /** Whether a cell had quotes around it that were read as text. */
  boolean keepsQuotes() {
    return keepsQuotes;
  }

  private void examine(CsvRecord record) {
    char[] text = record.text();
    long line = rows.line();
    hasGap = false;
    holdsSum = false;
    for (int cell = 0; cell < columns.length; cell++) {
      int from = record.start(cell);
      int to = record.end(cell);
      if (from < to && !record.isLiteral(cell)) {
        unquoted.set(cell);
        keepsQuotes |= to - from > 1 && text[from] == '"' && text[to - 1] == '"';
      }
      hasGap |= from == to;
      double value = examiner.cell(columns[cell], text, from, to, line);
      if (rows.saysTotal()) {
        holdsSum |= value != 0 && Math.abs(sums[cell] - value) <= Math.abs(value) * ROUNDING;
      } else {
        sums[cell] += value;
      }
    }
  }

  /**
   * For a file in which quotes mark text: keeps 12.10 as it is, in a column with no unquoted
   * number.
   */
  void keepQuotedNumbersAsText() {
    for (int index = 0; index < columns.length; index++) {
      if (!unquoted.get(index) && columns[index].type().kind().isNumeric()) {
        columns[index].add(Sign.TEXT);
      }
    }
  }
}
