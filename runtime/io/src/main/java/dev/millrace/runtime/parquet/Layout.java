package dev.millrace.runtime.parquet;

import dev.millrace.api.frame.Schema;
import java.util.List;

/**
 * How a source's columns lie in its files.
 *
 * @param fields one for each column of {@code schema}
 * @param constantColumns the columns that are not in the files but have one value for each file
 */
public record Layout(
    Schema schema, List<StoredField> fields, List<String> constantColumns, Plainness plainness) {
  /** Whether any Parquet reader that matches columns by name gets the right rows. */
  public enum Plainness {
    PLAIN,
    NOT_PLAIN,
    /** Plain when every file stores its columns as exactly the schema's types. */
    BY_FOOTERS
  }

  public Layout {
    fields = List.copyOf(fields);
    constantColumns = List.copyOf(constantColumns);
  }

  /** The column's position among the constant ones, or -1. */
  int constantIndex(int column) {
    String name = schema.field(column).name();
    for (int index = 0; index < constantColumns.size(); index++) {
      if (constantColumns.get(index).equalsIgnoreCase(name)) {
        return index;
      }
    }
    return -1;
  }
}
