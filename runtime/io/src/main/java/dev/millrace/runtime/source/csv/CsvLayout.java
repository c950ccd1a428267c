package dev.millrace.runtime.source.csv;

import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.source.column.ColumnReader;
import dev.millrace.runtime.source.column.FileSpelling;
import dev.millrace.runtime.source.file.TextFile;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.text.MalformedRow;
import dev.millrace.runtime.source.text.TextLayout;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How one CSV file holds its rows.
 *
 * @param spaced a space follows every separator, and is no part of the value
 * @param header the names as they are written, or none
 * @param isHeaderUnmistakable whether a row that repeats the header can be nothing else
 * @param maxCells above the number of names where rows end in separators
 * @param emptyLineIsNull as in a table of one column
 */
record CsvLayout(
    TextFile file,
    SourceOptions options,
    Dialect dialect,
    boolean spaced,
    Start start,
    List<String> header,
    boolean isHeaderUnmistakable,
    List<String> names,
    int maxCells,
    boolean emptyLineIsNull)
    implements TextLayout {

  /** How much stands before the first data row. */
  record Start(int characters, int bytes, int lines) implements Serializable {}

  /** Semicolons part cells where the decimal mark is a comma. */
  boolean hasSemicolons() {
    return dialect.separator() == ';';
  }

  /** Whether a cell that is not quoted is {@code \N}, as databases write null. */
  boolean isNullMark(char[] text, int from, int to) {
    return to - from == 2
        && text[from] == '\\'
        && text[from + 1] == 'N'
        && !Objects.equals(options.escape(), SourceOptions.NONE);
  }

  @Override
  public List<Long> rowStarts(long step) throws IOException {
    Quoting quoting = dialect.quoting();
    if (!file.isSplittable()
        || dialect.separator() >= 0x80
        || quoting.escapes() != Quoting.Escapes.NOWHERE) {
      return List.of();
    }
    return CsvBoundaries.find(this, step);
  }

  @Override
  public boolean hasOpenColumns() {
    return false;
  }

  @Override
  public Rows open(long from, long to, Schema known, Map<String, ColumnReader> readers) {
    @Nullable ColumnReader[] byCell = names.stream().map(readers::get).toArray(ColumnReader[]::new);
    return new CsvRows(this, from, to, record -> convert(record, byCell));
  }

  private void convert(CsvRecord record, @Nullable ColumnReader[] readers) {
    char[] text = record.text();
    boolean semicolons = hasSemicolons();
    for (int cell = 0; cell < readers.length; cell++) {
      ColumnReader reader = readers[cell];
      if (reader == null) {
        continue;
      }
      int from = record.start(cell);
      int to = record.end(cell);
      if ((from == to || isNullMark(text, from, to)) && !record.isLiteral(cell)) {
        reader.addNull();
      } else if (semicolons && reader.isUnclear(text, from, to)) {
        throw new MalformedRow(
            "column '"
                + reader.column().name()
                + "': "
                + SourceException.quote(record.string(cell))
                + " "
                + FileSpelling.UNCLEAR_MARK);
      } else if (!reader.add(text, from, to)) {
        throw new MalformedRow(reader.misfit(record.string(cell)));
      }
    }
  }
}
