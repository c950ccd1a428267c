package dev.millrace.testkit;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.spelling.Names;
import dev.millrace.api.spi.MemorySource;
import java.util.List;

/** Picks columns from rows in memory. */
final class ColumnSelection {
  private ColumnSelection() {}

  static MemorySource of(MemorySource rows, List<String> names) {
    Schema schema = rows.schema();
    for (String name : names) {
      if (!schema.contains(name)) {
        throw new AssertionError(
            "'%s' has no column '%s'%s. Its columns are %s."
                .formatted(rows.name(), name, Names.hint(name, schema.names()), schema.names()));
      }
    }
    List<Integer> positions = names.stream().map(schema::indexOf).toList();
    return new MemorySource(
        rows.name(),
        schema.select(positions),
        rows.batches().stream().map(batch -> batch.select(positions)).toList());
  }
}
