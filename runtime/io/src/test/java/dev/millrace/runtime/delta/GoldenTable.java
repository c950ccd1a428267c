package dev.millrace.runtime.delta;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.Corpus;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.table.TableVersion;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One of the Delta project's golden tables, with the schema and rows that Spark read from it. */
public record GoldenTable(String name) {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  static List<GoldenTable> all() throws IOException {
    return Location.of(Corpus.folder("delta")).list().stream()
        .filter(Location.Entry::isFolder)
        .map(entry -> new GoldenTable(entry.location().name()))
        .toList();
  }

  Location folder() {
    return Location.of(Corpus.folder("delta").resolve(name));
  }

  TableVersion open() {
    return DeltaTables.latest(folder()).orElseThrow();
  }

  Schema schema() throws IOException {
    String ddl = Files.readString(Corpus.folder("delta").resolve(name + ".schema.txt")).strip();
    return Schema.parse(
        ddl.replace(" NOT NULL", "").replaceAll("(^|,)(\\w+|`[^`]+`) (?=[A-Z])", "$1$2: "));
  }

  void assertRowsAre(List<List<Object>> rows) throws IOException {
    Type row = new Type.Struct(schema().fields());
    List<Object> expected = new ArrayList<>();
    for (String line :
        Files.readAllLines(Corpus.folder("delta").resolve(name + ".expected.jsonl"))) {
      expected.add(value(JSON.readTree(line), row));
    }
    assertThat(counted(rows)).isEqualTo(counted(expected));
  }

  /** Rows as a multiset, with binary values compared by content. */
  public static Map<Object, Long> counted(List<?> rows) {
    return rows.stream()
        .collect(Collectors.groupingBy(GoldenTable::comparable, Collectors.counting()));
  }

  private static Object comparable(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(GoldenTable::comparable).toList();
    }
    if (value instanceof Map<?, ?> map) {
      // Spark's JSON has no form for a key that is an array.
      return map.entrySet().stream()
          .map(
              entry ->
                  comparable(
                      Arrays.asList(
                          entry.getKey() instanceof List ? "" : entry.getKey(), entry.getValue())))
          .toList();
    }
    return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
  }

  private static Object value(JsonNode json, Type type) {
    if (json.isNull() || json.isMissingNode()) {
      return null;
    }
    if (type instanceof Type.Struct struct) {
      return struct.fields().stream()
          .map(field -> value(json.path(field.name()), field.type()))
          .toList();
    }
    if (type instanceof Type.ArrayOf array) {
      return json.valueStream().map(element -> value(element, array.element())).toList();
    }
    if (type instanceof Type.MapOf map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      boolean isLost = map.key().kind().isNested();
      json.forEachEntry(
          (key, value) ->
              entries.put(
                  isLost ? List.of(key) : LogValues.parse(key, map.key()),
                  value(value, map.value())));
      return entries;
    }
    return switch (type.kind()) {
      case BINARY -> Base64.getDecoder().decode(json.asText());
      case TIMESTAMP -> Instant.parse(json.asText());
      case TIMESTAMP_NTZ -> LocalDateTime.parse(json.asText());
      default -> LogValues.parse(json.asText(), type);
    };
  }

  @Override
  public String toString() {
    return name;
  }
}
