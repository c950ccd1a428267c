package dev.millrace.runtime.source.json;

import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.source.column.ColumnReader;
import dev.millrace.runtime.source.column.Sample;
import dev.millrace.runtime.source.file.TextFile;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.text.TextFormat;
import dev.millrace.runtime.source.text.TextLayout;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A file of JSON objects.
 *
 * @param isLines whether its first lines each hold one object
 */
public record JsonLayout(
    TextFile file,
    SourceOptions options,
    boolean hasByteOrderMark,
    boolean isLines,
    Map<List<String>, String> renamedKeys)
    implements TextLayout {
  private static final int LINES_SEEN = 4;

  public static TextFormat format(TextFile file, SourceOptions options) {
    return (characters, renamedKeys) -> of(file, options, renamedKeys).examine(characters);
  }

  private static JsonLayout of(
      TextFile file, SourceOptions options, Map<List<String>, String> renamedKeys) {
    String head = file.head(2 * LINES_SEEN);
    boolean marked = head.startsWith(TextFile.BYTE_ORDER_MARK);
    List<String> lines =
        head.substring(marked ? 1 : 0)
            .lines()
            .filter(line -> !line.isBlank())
            .limit(LINES_SEEN)
            .map(String::stripTrailing)
            .toList();
    long objects =
        lines.stream().filter(line -> line.startsWith("{") && line.endsWith("}")).count();
    boolean isLines =
        objects > 0
            && (objects == lines.size()
                || (options.setsBadRowsAside()
                    && !lines.get(0).startsWith("[")
                    && !lines.get(0).equals("{")));
    return new JsonLayout(file, options, marked, isLines, renamedKeys);
  }

  private Optional<TextFormat.Examined> examine(long characters) {
    try (JsonExamination records = new JsonExamination(this)) {
      boolean more = true;
      while (more && records.characters() <= characters) {
        more = records.next();
      }
      Sample sample = new Sample(file.bytes().toString(), records.columns(), false, !more);
      return records.isBlank()
          ? Optional.empty()
          : Optional.of(new TextFormat.Examined(this, sample, records.clashes()));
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
