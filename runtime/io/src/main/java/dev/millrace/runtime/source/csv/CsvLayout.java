package dev.millrace.runtime.source.csv;

import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.source.column.ColumnReader;
import dev.millrace.runtime.source.column.FileSpelling;
import dev.millrace.runtime.source.file.TextFile;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.text.TextLayout;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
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
    return new Conversion(this, from, to, readers).rows;
  }

  private static final class Conversion implements CsvParser.Cells {
    private final CsvLayout layout;
    private final @Nullable ColumnReader[] readers;
    private final boolean semicolons;
    private final CsvRows rows;

    Conversion(CsvLayout layout, long from, long to, Map<String, ColumnReader> byName) {
      this.layout = layout;
      readers = new ColumnReader[layout.names.size()];
      Arrays.setAll(readers, index -> byName.get(layout.names.get(index)));
      semicolons = layout.hasSemicolons();
      rows = new CsvRows(layout, from, to, this);
    }

    @Override
    public void add(int index, char[] text, int from, int to, boolean literal) {
      ColumnReader reader = readers[index];
      if (reader == null) {
        return;
      }
      if (!literal && (from == to || layout.isNullMark(text, from, to))) {
        reader.addNull();
      } else if (semicolons && reader.isUnclear(text, from, to)) {
        rows.refuse(
            "column '"
                + reader.column().name()
                + "': "
                + SourceException.quote(new String(text, from, to - from))
                + " "
                + FileSpelling.UNCLEAR_MARK);
      } else if (!reader.add(text, from, to)) {
        rows.refuse(reader.misfit(new String(text, from, to - from)));
      }
    }
  }
}
