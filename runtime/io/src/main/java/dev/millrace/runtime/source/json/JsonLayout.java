package dev.millrace.runtime.source.json;

import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.source.column.ColumnReader;
import dev.millrace.runtime.source.column.Inference;
import dev.millrace.runtime.source.file.TextFile;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.text.TextLayout;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * A file of JSON objects.
 *
 * @param isLines whether its first lines each hold one object
 */
public record JsonLayout(
    TextFile file, SourceOptions options, boolean hasByteOrderMark, boolean isLines)
    implements TextLayout {
  private static final int LINES_SEEN = 4;

  public static JsonLayout of(TextFile file, SourceOptions options) {
    String head = file.head(2 * LINES_SEEN);
    boolean marked = head.startsWith(TextFile.BYTE_ORDER_MARK);
    List<String> lines =
        head.substring(marked ? 1 : 0)
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty())
            .limit(LINES_SEEN)
            .toList();
    if (lines.isEmpty()) {
      throw file.problem("is empty: it has no records.");
    }
    return new JsonLayout(
        file,
        options,
        marked,
        lines.stream().allMatch(line -> line.startsWith("{") && line.endsWith("}")));
  }

  @Override
  public Inference.Sample examine(long characters) {
    try (JsonExamination records = new JsonExamination(this)) {
      boolean more = true;
      while (more && records.characters() <= characters) {
        more = records.next();
      }
      return new Inference.Sample(file.bytes().toString(), records.columns(), false);
    }
  }

  @Override
  public List<Long> rowStarts(long step) throws IOException {
    return isLines && file.isSplittable() ? file.lineStarts(0, step) : List.of();
  }

  @Override
  public boolean hasOpenColumns() {
    return true;
  }

  @Override
  public Rows open(long from, long to, Schema known, Map<String, ColumnReader> readers) {
    return new JsonRows(this, from, to, known, readers);
  }
}
