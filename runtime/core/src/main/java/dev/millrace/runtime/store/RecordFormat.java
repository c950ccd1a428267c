package dev.millrace.runtime.store;

import dev.millrace.api.DatasetName;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.storage.StoredJson;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A build record as a file. docs/stored-format.md describes it. */
final class RecordFormat {
  private RecordFormat() {}

  static void write(Location file, BuildRecord record) throws IOException {
    Build build = record.build();
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("build", build.id());
    json.put("transform", build.transform());
    json.put("key", build.key());
    json.put("rowsKey", build.rowsKey());
    json.put("semanticVersion", build.semanticVersion());
    json.put("appended", build.appended());
    json.put("state", build.state());
    json.put("unborn", build.unborn());
    json.put("version", record.version());
    json.put("files", record.files().toString());
    json.put("attempt", record.attempt() == null ? null : toJson(record.attempt()));
    Map<String, Object> inputs = new TreeMap<>();
    build.inputs().forEach((alias, position) -> inputs.put(alias, toJson(position)));
    json.put("inputs", inputs);
    StoredJson.write(file, json);
  }

  static BuildRecord read(Location file, String name) throws IOException {
    StoredJson json = StoredJson.read(file);
    try {
      Map<String, InputPosition> inputs = new LinkedHashMap<>();
      StoredJson positions = json.object("inputs");
      for (String alias : positions.names()) {
        inputs.put(alias, position(positions.object(alias)));
      }
      Build build =
          new Build(
              json.text("build"),
              json.text("transform"),
              json.text("key"),
              json.text("rowsKey"),
              json.has("semanticVersion") ? (int) json.number("semanticVersion") : null,
              json.flag("appended"),
              inputs,
              json.object("state").toTextMap(),
              json.texts("unborn"));
      return new BuildRecord(
          name,
          build,
          json.number("version"),
          FileDigest.parse(json.text("files")),
          json.has("attempt") ? attempt(json.object("attempt")) : null);
    } catch (IllegalArgumentException | SchemaException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static Map<String, @Nullable Object> toJson(InputPosition position) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    if (position instanceof InputPosition.Table table) {
      json.put("table", table.id());
      json.put("version", table.version());
      json.put("digest", table.files().toString());
      json.put("schema", table.schema().toString());
      json.put("build", table.build());
    } else if (position instanceof InputPosition.Files read) {
      Map<String, Object> files = new TreeMap<>();
      read.files()
          .forEach(
              (path, mark) ->
                  files.put(
                      path,
                      new TreeMap<>(
                          Map.of(
                              "size",
                              mark.size(),
                              "hash",
                              mark.hash(),
                              "modified",
                              mark.modified()))));
      json.put("decision", read.decision());
      json.put("files", files);
    }
    return json;
  }

  private static InputPosition position(StoredJson json) throws IOException {
    if (json.has("table")) {
      return new InputPosition.Table(
          json.text("table"),
          json.number("version"),
          FileDigest.parse(json.text("digest")),
          Schema.parse(json.text("schema")),
          json.textOrNull("build"));
    }
    if (!json.has("files")) {
      return new InputPosition.Unversioned();
    }
    Map<String, InputPosition.FileMark> marks = new LinkedHashMap<>();
    StoredJson files = json.object("files");
    for (String path : files.names()) {
      StoredJson file = files.object(path);
      marks.put(
          path,
          new InputPosition.FileMark(
              file.number("size"), file.text("hash"), file.number("modified")));
    }
    return new InputPosition.Files(marks, json.textOrNull("decision"));
  }

  private static Map<String, @Nullable Object> toJson(Attempt attempt) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("finishedRecord", attempt.finishedRecord());
    json.put("finishedVersion", attempt.finishedVersion());
    json.put("baseVersion", attempt.baseVersion());
    json.put("baseIntact", attempt.baseIntact());
    json.put("baseHasBatches", attempt.baseHasBatches());
    json.put("earlierRecord", attempt.earlierRecord());
    json.put("added", attempt.added());
    json.put("removedFiles", attempt.removedFiles());
    json.put("emitted", attempt.emitted());
    if (attempt.closer() != null) {
      json.put("closer", attempt.closer().dataset().alias());
      json.put("closerRecordBefore", attempt.closer().recordBefore());
    }
    return json;
  }

  private static Attempt attempt(StoredJson json) throws IOException {
    return new Attempt(
        json.textOrNull("finishedRecord"),
        json.number("finishedVersion"),
        json.number("baseVersion"),
        json.flag("baseIntact"),
        json.flag("baseHasBatches"),
        json.textOrNull("earlierRecord"),
        json.texts("added"),
        json.flag("removedFiles"),
        json.flag("emitted"),
        json.has("closer")
            ? new Attempt.Closer(
                new DatasetName(json.text("closer")), json.textOrNull("closerRecordBefore"))
            : null);
  }
}
