package dev.millrace.runtime.delta;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A table's {@code metaData} action. */
record TableMetadata(
    String id,
    String description,
    String schemaJson,
    List<String> partitionBy,
    Map<String, String> properties) {
  TableMetadata {
    partitionBy = List.copyOf(partitionBy);
    properties = Collections.unmodifiableMap(properties);
  }

  static TableMetadata of(LogJson action) {
    Map<String, String> properties = new LinkedHashMap<>();
    action
        .get("configuration")
        .textsByName()
        .forEach((name, value) -> properties.put(name, value == null ? "" : value));
    return new TableMetadata(
        action.get("id").text(),
        Objects.toString(action.get("description").textOrNull(), ""),
        action.get("schemaString").text(),
        action.get("partitionColumns").texts(),
        properties);
  }
}
