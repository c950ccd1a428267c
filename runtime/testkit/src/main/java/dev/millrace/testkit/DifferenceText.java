package dev.millrace.testkit;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.compare.Difference;
import dev.millrace.runtime.compare.SchemaChange;
import dev.millrace.runtime.export.TextTable;
import dev.millrace.runtime.export.ValueText;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A difference between expected and actual rows, as one table with a mark before each row. */
final class DifferenceText {
  private static final int MOST_ROWS = 20;

  private DifferenceText() {}

  /** The difference leads from the expected rows to the actual ones. */
  static String of(Difference difference, List<SchemaChange> columns) {
    StringBuilder text = new StringBuilder();
    columns.forEach(change -> text.append(describe(change)).append('\n'));
    if (difference.removed().isEmpty() && difference.added().isEmpty()) {
      return text.toString();
    }
    TextTable table =
        new TextTable(
            Stream.concat(Stream.of(""), difference.after().names().stream())
                .toArray(String[]::new));
    add(table, "missing", difference.before(), difference.removed());
    add(table, "unexpected", difference.after(), difference.added());
    text.append(table);
    if (Math.max(difference.removed().size(), difference.added().size()) > MOST_ROWS) {
      text.append(
          "%s missing and %s unexpected in all; the first %s of each are shown\n"
              .formatted(difference.removed().size(), difference.added().size(), MOST_ROWS));
    }
    return text.toString();
  }

  private static String describe(SchemaChange change) {
    if (change.before() == null) {
      return "unexpected column '%s' (%s)".formatted(change.column(), change.after());
    }
    return change.after() == null
        ? "missing column '%s'".formatted(change.column())
        : "column '%s' is %s, not %s".formatted(change.column(), change.after(), change.before());
  }

  private static void add(
      TextTable table, String mark, Schema schema, List<List<@Nullable Object>> rows) {
    for (List<@Nullable Object> row : rows.subList(0, Math.min(rows.size(), MOST_ROWS))) {
      table.row(
          Stream.concat(
                  Stream.of(mark),
                  IntStream.range(0, row.size())
                      .mapToObj(column -> cell(schema.type(column), row.get(column))))
              .toArray(String[]::new));
    }
  }

  /** Text that would look like null, or like other text, is in quotes, as a test would write it. */
  private static String cell(Type type, @Nullable Object value) {
    return value instanceof String text
            && (text.isEmpty() || text.equals("null") || !text.equals(text.strip()))
        ? '"' + text + '"'
        : ValueText.of(type, value);
  }
}
