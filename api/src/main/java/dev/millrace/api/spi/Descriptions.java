package dev.millrace.api.spi;

import java.util.HashMap;
import java.util.Map;

/** What a table and its columns, by name, hold. The table's text is empty when there is none. */
public record Descriptions(String table, Map<String, String> columns) {
  public static final Descriptions NONE = new Descriptions("", Map.of());

  public Descriptions {
    columns = Map.copyOf(columns);
  }

  /** These descriptions, with the newer ones in place of those of the same things. */
  public Descriptions plus(Descriptions newer) {
    Map<String, String> merged = new HashMap<>(columns);
    merged.putAll(newer.columns);
    return new Descriptions(newer.table.isEmpty() ? table : newer.table, merged);
  }
}
