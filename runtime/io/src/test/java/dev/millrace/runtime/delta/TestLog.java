package dev.millrace.runtime.delta;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.runtime.parquet.TestFile;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.table.TableVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** Writes a table's log action by action, as any Delta writer might. */
final class TestLog {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path folder;
  private long next;

  /** Columns are name and Delta type in turn. */
  TestLog(Path folder, List<String> partitionBy, String... columns) throws IOException {
    this.folder = folder;
    commit(protocol(1), metadata(UUID.randomUUID().toString(), partitionBy, columns));
  }

  static Object protocol(int readerVersion, String... features) {
    return Map.of(
        "protocol",
        features.length == 0
            ? Map.of("minReaderVersion", readerVersion, "minWriterVersion", 2)
            : Map.of(
                "minReaderVersion",
                readerVersion,
                "minWriterVersion",
                7,
                "readerFeatures",
                features,
                "writerFeatures",
                features));
  }

  static Object remove(String path, boolean dataChange) {
    return Map.of("remove", Map.of("path", path, "dataChange", dataChange));
  }

  static Map<String, Object> add(String path, Map<String, ?> more) {
    Map<String, Object> add =
        new HashMap<>(
            Map.of(
                "path",
                path,
                "size",
                1,
                "modificationTime",
                1,
                "dataChange",
                true,
                "partitionValues",
                Map.of()));
    add.putAll(more);
    return Map.of("add", add);
  }

  /** Writes a file with one id, and gives the action that adds it. */
  Map<String, Object> add(long id, Map<String, ?> more) throws IOException {
    new TestFile("required int64 id;").row(id).writeTo(folder.resolve(id + ".parquet"));
    return add(id + ".parquet", more);
  }

  void append(long id) throws IOException {
    commit(add(id, Map.of()));
  }

  void commit(Object... actions) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Object action : actions) {
      lines.add(JSON.writeValueAsString(action));
    }
    Files.createDirectories(file(next).getParent());
    Files.write(file(next++), lines);
  }

  Path file(long version) {
    return folder.resolve("_delta_log").resolve(String.format(Locale.ROOT, "%020d.json", version));
  }

  TableVersion open() {
    return DeltaTables.latest(Location.of(folder)).orElseThrow();
  }

  private static Object metadata(String id, List<String> partitionBy, String... columns)
      throws IOException {
    List<Object> fields = new ArrayList<>();
    for (int index = 0; index < columns.length; index += 2) {
      fields.add(
          Map.of(
              "name",
              columns[index],
              "type",
              columns[index + 1],
              "nullable",
              true,
              "metadata",
              Map.of()));
    }
    return Map.of(
        "metaData",
        Map.of(
            "id", id,
            "format", Map.of("provider", "parquet", "options", Map.of()),
            "schemaString", JSON.writeValueAsString(Map.of("type", "struct", "fields", fields)),
            "partitionColumns", partitionBy,
            "configuration", Map.of("owner", "sales")));
  }
}
