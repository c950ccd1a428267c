package dev.millrace.api.frame;

import dev.millrace.api.plan.Notation;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table that {@link Frame#show} prints. */
final class RowTable {
  private RowTable() {}

  static String render(Schema schema, List<FrameRow> rows, int limit) {
    List<List<String>> lines = new ArrayList<>(List.of(schema.names()));
    rows.stream()
        .limit(limit)
        .forEach(row -> lines.add(row.values().stream().map(RowTable::cell).toList()));
    int[] widths = new int[schema.size()];
    Arrays.setAll(
        widths,
        column -> lines.stream().mapToInt(line -> line.get(column).length()).max().orElse(0));
    lines.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
    StringBuilder text = new StringBuilder();
    for (List<String> line : lines) {
      StringJoiner cells = new StringJoiner("  ");
      for (int column = 0; column < widths.length; column++) {
        String padding = " ".repeat(widths[column] - line.get(column).length());
        cells.add(
            schema.type(column).kind().isNumeric()
                ? padding + line.get(column)
                : line.get(column) + padding);
      }
      text.append(cells.toString().stripTrailing()).append('\n');
    }
    return rows.size() > limit ? text + "(only the first " + limit + " rows)\n" : text.toString();
  }

  private static String cell(@Nullable Object value) {
    String text =
        value instanceof String || value instanceof LocalDate
            ? value.toString()
            : Notation.value(value);
    return text.replace("\n", "\\n").replaceAll("\\p{Cc}", " ");
  }
}
