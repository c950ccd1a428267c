package dev.millrace.runtime.source.raw;

import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.source.column.ColumnReader;
import dev.millrace.runtime.source.file.TextFile;
import dev.millrace.runtime.source.text.LineReader;
import dev.millrace.runtime.source.text.MalformedRow;
import java.io.IOException;
import java.util.Map;

/** Any text file, as a row for each line. */
public record LinesLayout(TextFile file, String path) implements RawLayout {
  private static final Schema COLUMNS = Schema.parse("path: string, line: long, text: string");

  @Override
  public Schema columns() {
    return COLUMNS;
  }

  @Override
  public Rows open(long from, long to, Schema known, Map<String, ColumnReader> readers) {
    LineReader lines;
    try {
      lines = new LineReader(file.open(from, to));
    } catch (IOException e) {
      throw file.failure(e);
    }
    RawRow row = new RawRow(this, readers);
    return new Rows() {
      @Override
      public boolean next() {
        try {
          String text = lines.next();
          if (text != null) {
            row.add(path, lines.line(), text);
          }
          return text != null;
        } catch (MalformedRow e) {
          throw file.problem(0, lines.line(), e.problem());
        } catch (IOException e) {
          throw file.failure(e);
        }
      }

      @Override
      public long characters() {
        return lines.characters();
      }

      @Override
      public void close() {
        try {
          lines.close();
        } catch (IOException e) {
          throw file.failure(e);
        }
      }
    };
  }
}
