package dev.millrace.runtime.source.csv;

import dev.millrace.runtime.source.column.Evidence;
import dev.millrace.runtime.source.column.Examiner;
import dev.millrace.runtime.source.column.Sample;
import dev.millrace.runtime.source.column.Sign;
import dev.millrace.runtime.source.value.DecimalMark;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** One pass over a CSV file's first rows, to see what its columns hold. */
final class CsvExamination implements CsvParser.Cells {
  /** A spreadsheet adds up exact amounts, and saves them rounded. */
  private static final double ROUNDING = 1e-3;

  private final CsvLayout layout;
  private final Examiner examiner;
  private final Evidence all = new Evidence();
  private final Evidence[] columns;
  private final CsvRows rows;
  private final double[] sums;

  /** The row's cells, held back while it may prove bad. */
  private final List<char[]> held = new ArrayList<>();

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
    this.rows = new CsvRows(layout, 0, layout.file().size(), this);
  }

  Sample run(long characters) {
    boolean isWhole = false;
    try (rows) {
      long count = 0;
      long totalsLine = 0;
      boolean firstWasTyped = false;
      while (rows.characters() <= characters || (count == 0 && !hasBadRows)) {
        held.clear();
        if (!rows.next()) {
          rows.refuseTotals(totalsLine);
          isWhole = true;
          break;
        } else if (rows.bad() != null) {
          hasBadRows = true;
          continue;
        }
        for (int index = 0; index < held.size(); index++) {
          examine(index, held.get(index), 0, held.get(index).length);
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

  @Override
  public void add(int index, char[] text, int from, int to, boolean literal) {
    if (!literal && from < to) {
      unquoted.set(index);
    }
    keepsQuotes |= !literal && to - from > 1 && text[from] == '"' && text[to - 1] == '"';
    if (layout.options().setsBadRowsAside()) {
      held.add(Arrays.copyOfRange(text, from, to));
    } else {
      examine(index, text, from, to);
    }
  }

  private void examine(int index, char[] text, int from, int to) {
    if (index == 0) {
      hasGap = false;
      holdsSum = false;
    }
    hasGap |= from == to;
    double value = examiner.cell(columns[index], text, from, to, rows.line());
    if (rows.saysTotal()) {
      holdsSum |= value != 0 && Math.abs(sums[index] - value) <= Math.abs(value) * ROUNDING;
    } else {
      sums[index] += value;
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
