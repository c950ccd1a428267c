package dev.millrace.runtime.source;

/** One pass over a CSV file's first rows, to see what its columns hold. */
final class CsvExamination implements CsvParser.Cells {
  private final CsvLayout layout;
  private final Examiner examiner;
  private final Evidence all = new Evidence();
  private final Evidence[] columns;
  private final CsvRows rows;
  private boolean saysTotal;
  private boolean hasGap;
  private boolean holdsSum;
  private final double[] sums;

  CsvExamination(CsvLayout layout) {
    this.layout = layout;
    this.examiner = new Examiner(layout.options());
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
          refuseTotals(totalsLine);
          break;
        }
        totalsLine =
            saysTotal && count > 0 && (hasGap || firstWasTyped || holdsSum) ? rows.line() : 0;
        firstWasTyped = !columns[0].has(Evidence.Sign.TEXT);
        count++;
      }
    }
    return new Inference.Sample(layout.file().location(), all, layout.dialect().separator() == ';');
  }

  @Override
  public void add(int index, char[] text, int from, int to, boolean quoted) {
    if (index == 0) {
      saysTotal = to > from && !Chars.isDigit(text[from]) && CsvRows.saysTotal(text, from, to);
      hasGap = false;
      holdsSum = false;
    }
    hasGap |= from == to;
    double value = examiner.cell(columns[index], text, from, to, rows.line());
    holdsSum |= saysTotal && value != 0 && Math.abs(sums[index] - value) <= Math.abs(value) * 1e-9;
    sums[index] += value;
  }

  /** A spreadsheet's last row of totals would count every amount twice. */
  private void refuseTotals(long line) {
    if (line > 0 && layout.options().skipsTotals() == null) {
      throw layout
          .file()
          .problem(
              0,
              line,
              "the last row looks like a row of totals. Set the option 'totalRows' to skip or keep.");
    }
  }
}
