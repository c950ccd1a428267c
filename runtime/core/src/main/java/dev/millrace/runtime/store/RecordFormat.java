package dev.millrace.runtime.store;

import dev.millrace.api.DatasetName;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.runtime.storage.StoredJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A build record as JSON. docs/stored-format.md describes it. */
public final class RecordFormat {
  private RecordFormat() {}

  public static Map<String, @Nullable Object> toJson(BuildRecord record) {
    Build build = record.build();
    Recipe recipe = build.recipe();
    Provenance provenance = build.provenance();
    Role role = record.role();
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("build", build.id());
    json.put("transform", build.transform());
    json.put("stage", build.stage().name());
    json.put("accumulates", build.accumulates());
    json.put("state", new TreeMap<>(build.state()));
    json.put("key", recipe.key());
    json.put("code", recipe.code());
    json.put("plan", recipe.plan());
    json.put("checks", recipe.checks());
    json.put("rules", recipe.rules().stream().sorted().toList());
    json.put("semanticVersion", recipe.semanticVersion());
    json.put("wiring", recipe.wiring());
    json.put("snapshots", recipe.snapshots().stream().sorted().toList());
    json.put("irreplaceable", provenance.irreplaceable());
    json.put("timeBound", provenance.timeBound());
    json.put("hiddenInput", provenance.hiddenInput());
    json.put("erased", provenance.erased());
    json.put("mode", role.mode() == null ? null : role.mode().name());
    json.put("place", role.place());
    json.put("keys", role.keys());
    json.put("partitionBy", role.partitionBy());
    json.put("appended", role.appended());
    json.put("table", record.table());
    json.put("version", record.version());
    json.put("files", record.files().toString());
    json.put("intact", record.intact());
    json.put("base", record.base());
    json.put("siblings", record.siblings().stream().map(RecordFormat::toJson).toList());
    Map<String, Object> inputs = new TreeMap<>();
    build.inputs().forEach((alias, position) -> inputs.put(alias, toJson(position)));
    json.put("inputs", inputs);
    return json;
  }

  /** {@code lists} gives a file list by its name. */
  static BuildRecord fromJson(StoredJson json, Function<String, FileList> lists)
      throws IOException {
    try {
      List<BuildRecord.Sibling> siblings = new ArrayList<>();
      for (StoredJson each : json.objects("siblings")) {
        siblings.add(
            new BuildRecord.Sibling(
                new DatasetName(each.text("dataset")), each.text("table"), each.number("version")));
      }
      return new BuildRecord(
          build(json, lists),
          new Role(
              json.has("mode") ? WriteMode.valueOf(json.text("mode")) : null,
              (int) json.number("place"),
              json.text("keys"),
              json.texts("partitionBy"),
              json.flag("appended")),
          json.textOrNull("table"),
          json.number("version"),
          FileDigest.parse(json.text("files")),
          json.flag("intact"),
          json.number("base"),
          siblings);
    } catch (IllegalArgumentException | SchemaException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static Build build(StoredJson json, Function<String, FileList> lists) throws IOException {
    Map<String, InputPosition> inputs = new LinkedHashMap<>();
    for (String alias : json.object("inputs").names()) {
      inputs.put(alias, position(json.object("inputs").object(alias), lists));
    }
    return new Build(
        json.text("build"),
        json.text("transform"),
        Build.Stage.valueOf(json.text("stage")),
        new Recipe(
            json.text("key"),
            json.textOrNull("code"),
            json.textOrNull("plan"),
            json.textOrNull("checks"),
            Set.copyOf(json.texts("rules")),
            json.has("semanticVersion") ? (int) json.number("semanticVersion") : null,
            json.texts("wiring"),
            Set.copyOf(json.texts("snapshots"))),
        json.flag("accumulates"),
        inputs,
        json.object("state").toTextMap(),
        new Provenance(
            json.textOrNull("irreplaceable"),
            json.textOrNull("timeBound"),
            json.textOrNull("hiddenInput"),
            json.flag("erased")));
  }

  private static Map<String, Object> toJson(BuildRecord.Sibling sibling) {
    return new TreeMap<>(
        Map.of(
            "dataset", sibling.dataset().alias(),
            "table", sibling.table(),
            "version", sibling.version()));
  }

  private static Map<String, @Nullable Object> toJson(InputPosition position) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    if (position instanceof InputPosition.Table table) {
      json.put("table", table.id());
      json.put("version", table.version());
      json.put("digest", table.files().toString());
      json.put("schema", table.schema().toString());
      json.put("committed", table.committed());
      json.put("columns", table.columns());
    } else if (position instanceof InputPosition.Files read) {
      json.put("list", read.list().name());
      json.put("decision", read.decision());
    } else if (position instanceof InputPosition.Cursor cursor) {
      json.put("cursor", cursor.text());
    }
    return json;
  }

  private static InputPosition position(StoredJson json, Function<String, FileList> lists)
      throws IOException {
    if (json.has("table")) {
      return new InputPosition.Table(
          json.text("table"),
          json.number("version"),
          json.number("committed"),
          FileDigest.parse(json.text("digest")),
          Schema.parse(json.text("schema")),
          json.has("columns") ? json.object("columns").toTextMap() : null);
    }
    if (json.has("cursor")) {
      return new InputPosition.Cursor(json.text("cursor"));
    }
    return json.has("list")
        ? new InputPosition.Files(lists.apply(json.text("list")), json.textOrNull("decision"))
        : new InputPosition.Unversioned();
  }
}
