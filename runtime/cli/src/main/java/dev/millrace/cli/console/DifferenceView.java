package dev.millrace.cli.console;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.compare.Difference;
import dev.millrace.runtime.export.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows how two sets of rows differ. */
public final class DifferenceView {
  private final Console console;
  private final long limit;
  private final String removed;
  private final String added;

  /** {@code removed} and {@code added} say what the rows of one side alone are called. */
  public DifferenceView(Console console, long limit, String removed, String added) {
    this.console = console;
    this.limit = limit;
    this.removed = removed;
    this.added = added;
  }

  /** The schema's changes and the numbers of rows. */
  public static Map<String, @Nullable Object> document(Difference difference) {
    return Json.object(
        "schemaChanges",
            difference.schemaChanges().stream()
                .map(
                    change ->
                        Json.object(
                            "column",
                            change.column(),
                            "before",
                            change.before(),
                            "after",
                            change.after()))
                .toList(),
        "added", difference.added().size(),
        "removed", difference.removed().size(),
        "changed", difference.changed().size());
  }

  /** {@code key} names the columns by which the changed rows, if any, were paired. */
  public void show(Difference difference, List<String> key) {
    difference.schemaChanges().forEach(change -> console.result(Style.YELLOW.on(change)));
    show(Style.RED, removed, difference.before(), difference.removed());
    show(Style.GREEN, added, difference.after(), difference.added());
    if (difference.changed().isEmpty()) {
      return;
    }
    List<Difference.Change> shown = difference.changed().stream().limit(limit).toList();
    List<String> columns =
        difference.changed().stream()
            .flatMap(change -> change.columns().stream())
            .distinct()
            .sorted()
            .map(column -> difference.after().field(column).name())
            .toList();
    heading(Style.YELLOW, difference.changed().size(), "changed in " + String.join(", ", columns));
    if (!shown.isEmpty()) {
      cells(difference, shown, key);
    }
  }

  /** One line for each value that changed, after its row's key. */
  private void cells(Difference difference, List<Difference.Change> changes, List<String> key) {
    Schema after = difference.after();
    List<Integer> keyColumns = key.stream().map(after::indexOf).toList();
    List<Field> fields = new ArrayList<>(after.select(keyColumns).fields());
    Stream.of("column", "before", "after")
        .forEach(name -> fields.add(new Field(name, Type.STRING)));
    List<List<@Nullable Object>> lines = new ArrayList<>();
    for (Difference.Change change : changes) {
      for (int column : change.columns()) {
        List<@Nullable Object> line = new ArrayList<>();
        keyColumns.forEach(part -> line.add(change.after().get(part)));
        line.add(after.field(column).name());
        line.add(text(difference.before().type(column), change.before().get(column)));
        line.add(text(after.type(column), change.after().get(column)));
        lines.add(line);
      }
    }
    table(new Schema(fields), lines);
  }

  private static @Nullable String text(Type type, @Nullable Object value) {
    return value == null ? null : ValueText.of(type, value);
  }

  private void show(Style style, String what, Schema schema, List<List<@Nullable Object>> rows) {
    if (!rows.isEmpty()) {
      heading(style, rows.size(), what);
      table(schema, rows.stream().limit(limit).toList());
    }
  }

  private void heading(Style style, int count, String what) {
    console.result(
        style.on(Wording.count(count, "row") + " " + what),
        Style.DIM.on(count > limit ? ", the first " + limit + " shown" : ""));
  }

  private void table(Schema schema, List<List<@Nullable Object>> rows) {
    if (!rows.isEmpty()) {
      console.table(MemorySource.ofRows("rows", schema, rows), rows.size());
    }
  }
}
