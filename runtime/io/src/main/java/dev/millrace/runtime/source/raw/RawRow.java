package dev.millrace.runtime.source.raw;

import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.column.ColumnReader;
import dev.millrace.runtime.source.file.TextFile;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands a row's values to the readers of the wanted columns. */
final class RawRow {
  private final TextFile file;
  private final @Nullable ColumnReader[] readers;

  RawRow(RawLayout layout, Map<String, ColumnReader> byName) {
    file = layout.file();
    readers = new ColumnReader[layout.columns().size()];
    Arrays.setAll(readers, index -> byName.get(layout.columns().field(index).name()));
  }

  void add(Object... values) {
    for (int index = 0; index < values.length; index++) {
      ColumnReader reader = readers[index];
      if (reader == null) {
        continue;
      }
      if (values[index] instanceof byte[] bytes && reader.column().type().equals(Type.BINARY)) {
        reader.addValue(bytes);
      } else if (values[index] instanceof byte[] || !reader.add(values[index].toString())) {
        throw file.problem(
            "cannot give its column '"
                + reader.column().name()
                + "' as "
                + reader.column().type()
                + ". Remove it from the option 'schema'.");
      }
    }
  }
}
