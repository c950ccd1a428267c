package dev.millrace.runtime.source.csv;

import dev.millrace.runtime.source.column.Evidence;
import dev.millrace.runtime.source.column.Examiner;
import dev.millrace.runtime.source.column.Inference;
import dev.millrace.runtime.source.value.DecimalMark;

/** One pass over a CSV file's first rows, to see what its columns hold. */
final class CsvExamination implements CsvParser.Cells {
  /** A spreadsheet adds up exact amounts, and saves them rounded. */
  private static final double ROUNDING = 1e-3;

  private final CsvLayout layout;
  private final Examiner examiner;
  private final Evidence all = new Evidence();
  private final Evidence[] columns;
  private final CsvRows rows;

  private boolean hasGap;
  private boolean holdsSum;
  private final double[] sums;

  CsvExamination(CsvLayout layout) {
    this.layout = layout;
    this.examiner =
        new Examiner(
            layout.options(), layout.hasSemicolons() ? DecimalMark.COMMA : DecimalMark.POINT);
    this.columns = layout.names().stream().map(all::field).toArray(Evidence[]::new);
    this.sums = new double[columns.length];
    this.rows = new CsvRows(layout, 0, layout.file().size(), this);
  }

  Inference.Sample run(long characters) {
    try (rows) {
      long count = 0;
      long totalsLine = 0;
      boolean firstWasTyped = false;
      while (rows.characters() <= characters || count == 0) {
        if (!rows.next()) {
          rows.refuseTotals(totalsLine);
          break;
        }
        totalsLine =
            rows.saysTotal() && count > 0 && (hasGap || firstWasTyped || holdsSum)
                ? rows.line()
                : 0;
        if (holdsSum && count > 1) {
          rows.refuseTotals(totalsLine);
        }
        firstWasTyped = !columns[0].has(Evidence.Sign.TEXT);
        count++;
      }
    }
    return new Inference.Sample(layout.file().bytes().toString(), all, layout.hasSemicolons());
  }

  @Override
  public void add(int index, char[] text, int from, int to, boolean quoted) {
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
}
