package dev.millrace.runtime.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.OpenSource.SourceFile;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a file's path gives it: one for each {@code key=value} folder, and the file's
 * name.
 */
final class PathColumns {
  private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";
  private static final Pattern NOT_AN_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");

  private PathColumns() {}

  /** The partition folders' values in order, with empty text for null. */
  static Map<String, String> partitions(SourceFile file) {
    Map<String, String> values = new LinkedHashMap<>();
    String[] parts = file.relativePath().split("/", -1);
    for (int i = 0; i < parts.length - 1; i++) {
      int equals = parts[i].indexOf('=');
      if (equals > 0) {
        String value = parts[i].substring(equals + 1);
        values.put(
            unescape(parts[i].substring(0, equals)),
            value.equals(NULL_PARTITION) ? "" : unescape(value));
      }
    }
    return values;
  }

  private static String unescape(String text) {
    return URLDecoder.decode(
        NOT_AN_ESCAPE.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
  }

  /**
   * Adds the partition values that {@code isInFile} does not claim to the evidence, and returns
   * them.
   */
  static Map<String, String> examine(
      SourceFile file, Evidence columns, Predicate<String> isInFile, SourceOptions options) {
    Map<String, String> values = partitions(file);
    values.keySet().removeIf(isInFile);
    values.forEach(
        (name, value) ->
            new Examiner(options)
                .cell(columns.field(name), value.toCharArray(), 0, value.length(), 0));
    return values;
  }

  static @Nullable Object value(
      String alias, SourceFile file, Column column, String text, SourceOptions options) {
    if (text.isEmpty()) {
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
  static Schema withFileColumn(String alias, List<Column> columns, SourceOptions options) {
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
