package dev.millrace.runtime.sink;

import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.storage.StoredJson;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a delivery put in a target, and who made it.
 *
 * @param warehouse a hash of the warehouse's location
 * @param table the id of the dataset's Delta table
 * @param files a digest of that version's files
 */
public record Receipt(
    String warehouse,
    String sink,
    String dataset,
    String table,
    long version,
    String files,
    Schema schema,
    List<String> keys) {
  static Receipt of(StoredJson json) throws IOException {
    return new Receipt(
        json.text("warehouse"),
        json.text("sink"),
        json.text("dataset"),
        json.text("table"),
        json.number("version"),
        json.text("files"),
        Schema.parse(json.text("schema")),
        json.texts("keys"));
  }

  Map<String, Object> fields() {
    return new TreeMap<>(
        Map.of(
            "warehouse",
            warehouse,
            "sink",
            sink,
            "dataset",
            dataset,
            "table",
            table,
            "version",
            version,
            "files",
            files,
            "schema",
            schema.toString(),
            "keys",
            keys));
  }

  /**
   * A sink stays the same one when it is renamed, when its dataset is, or when the warehouse moves.
   */
  public boolean isOfSameSink(Receipt other) {
    return table.equals(other.table)
        || (warehouse.equals(other.warehouse)
            && (sink.equals(other.sink) || dataset.equals(other.dataset)));
  }
}
