package dev.millrace.runtime.source.column;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.file.ListedFile;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a file's path gives it: one for each {@code key=value} folder, and the file's
 * name.
 */
public final class PathColumns {

  private PathColumns() {}

  /**
   * Adds the partition values that {@code isInFile} does not claim to the evidence, and returns
   * them.
   */
  public static Map<String, @Nullable String> examine(
      ListedFile file, Evidence columns, Predicate<String> isInFile, SourceOptions options) {
    Map<String, @Nullable String> values = file.partitions();
    values.keySet().removeIf(isInFile);
    values.forEach(
        (name, value) -> {
          char[] text = requireNonNullElse(value, "").toCharArray();
          new Examiner(options).cell(columns.field(name), text, 0, text.length, 0);
        });
    return values;
  }

  public static @Nullable Object value(
      String alias, ListedFile file, Column column, @Nullable String text, SourceOptions options) {
    if (text == null) {
      return null;
    }
    ColumnReader reader = new ColumnReader(column, options);
    if (!reader.add(text)) {
      throw new SourceException(
          alias, "the folder of " + file.entry().location() + ", " + reader.misfit(text));
    }
    return reader.take().get(0);
  }

  /** The columns, followed by the one for the file's name if the options ask for it. */
  public static Schema withFileColumn(String alias, List<Column> columns, SourceOptions options) {
    Schema schema = Column.schema(columns);
    String name = options.fileColumn();
    if (name != null && schema.contains(name)) {
      throw new SourceException(
          alias,
          "it already has a column '" + name + "'. Give the option 'fileColumn' another name.");
    }
    return name == null ? schema : schema.plus(List.of(new Field(name, Type.STRING)));
  }
}
