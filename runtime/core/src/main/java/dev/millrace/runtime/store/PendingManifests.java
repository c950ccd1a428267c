package dev.millrace.runtime.store;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.TableChange;
import dev.millrace.runtime.storage.StoredJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The manifests that are committed and not yet applied in full, as files. */
record PendingManifests(DatasetStore store) {
  private static final String FOLDER = NamedStates.FOLDER + "/pending";

  /** Commits the manifest, and returns its path. */
  String write(Manifest manifest) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("claimedState", manifest.claimedState());
    json.put("parts", manifest.parts().stream().map(PendingManifests::toJson).toList());
    String path = FOLDER + "/" + UUID.randomUUID() + ".json";
    store.write(path, StoredJson.toBytes(json));
    return path;
  }

  /** By path. No two are about one dataset, so their order does not matter. */
  Map<String, Manifest> read() {
    Map<String, Manifest> pending = new TreeMap<>();
    for (String name : store.names(FOLDER)) {
      String path = FOLDER + "/" + name;
      Optional<byte[]> content = name.startsWith(".") ? Optional.empty() : store.read(path);
      try {
        if (content.isPresent()) {
          pending.put(path, manifest(StoredJson.of(content.get(), path)));
        }
      } catch (IOException | IllegalArgumentException e) {
        throw new MillraceException(
            "Cannot read the warehouse's %s, a commit that is still to be applied: %s. Put the file back from a copy."
                .formatted(path, e.getMessage()),
            e);
      }
    }
    return pending;
  }

  private static Map<String, @Nullable Object> toJson(Manifest.Part part) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("dataset", part.dataset().alias());
    json.put("version", part.version());
    json.put("before", part.before() == null ? null : RecordFormat.toJson(part.before()));
    json.put("after", part.after() == null ? null : RecordFormat.toJson(part.after()));
    if (part.action() instanceof Manifest.Change change) {
      json.put("operation", change.change().operation().name());
      json.put("add", change.change().add().stream().map(PendingManifests::toJson).toList());
      json.put("remove", change.change().remove().stream().map(PendingManifests::toJson).toList());
      json.put("layout", change.change().layout());
    } else if (part.action() instanceof Manifest.Clone clone) {
      json.put("origin", clone.origin());
      json.put("originVersion", clone.version());
    } else if (part.action() instanceof Manifest.Move move) {
      json.put("moveTo", move.to().alias());
    } else if (part.action() instanceof Manifest.Drop) {
      json.put("drop", true);
    }
    return json;
  }

  private static Map<String, @Nullable Object> toJson(DataFile file) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("path", file.path());
    json.put("size", file.size());
    json.put("modified", file.modified());
    json.put("partitions", List.copyOf(file.partitionValues().keySet()));
    json.put("partitionValues", file.partitionValues());
    json.put("rows", file.rows());
    json.put("stats", file.stats());
    json.put("deletionVector", file.deletionVector());
    return json;
  }

  private Manifest manifest(StoredJson json) throws IOException {
    List<Manifest.Part> parts = new ArrayList<>();
    for (StoredJson part : json.objects("parts")) {
      DatasetName dataset = new DatasetName(part.text("dataset"));
      Records records = new Records(store, dataset);
      parts.add(
          new Manifest.Part(
              dataset,
              part.number("version"),
              record(part, "before", records),
              action(part),
              record(part, "after", records)));
    }
    return new Manifest(parts, json.textOrNull("claimedState"));
  }

  private static @Nullable BuildRecord record(StoredJson part, String name, Records records)
      throws IOException {
    return part.has(name)
        ? records
            .parse(part.object(name))
            .orElseThrow(() -> new IOException("a record is malformed"))
        : null;
  }

  private static Manifest.Action action(StoredJson part) throws IOException {
    if (part.has("operation")) {
      return new Manifest.Change(
          new TableChange(
              part.number("version"),
              TableChange.Operation.valueOf(part.text("operation")),
              files(part.objects("add")),
              files(part.objects("remove")),
              part.textOrNull("layout")));
    }
    if (part.has("origin")) {
      return new Manifest.Clone(part.text("origin"), part.number("originVersion"));
    }
    if (part.has("moveTo")) {
      return new Manifest.Move(new DatasetName(part.text("moveTo")));
    }
    return part.has("drop") ? new Manifest.Drop() : new Manifest.Keep();
  }

  private static List<DataFile> files(List<StoredJson> stored) throws IOException {
    List<DataFile> files = new ArrayList<>();
    for (StoredJson file : stored) {
      Map<String, @Nullable String> partitionValues = new HashMap<>();
      for (String column : file.texts("partitions")) {
        partitionValues.put(column, file.object("partitionValues").textOrNull(column));
      }
      files.add(
          new DataFile(
              file.text("path"),
              file.number("size"),
              file.number("modified"),
              partitionValues,
              file.number("rows"),
              file.textOrNull("stats"),
              file.textOrNull("deletionVector")));
    }
    return files;
  }
}
