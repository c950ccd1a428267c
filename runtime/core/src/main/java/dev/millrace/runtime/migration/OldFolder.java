package dev.millrace.runtime.migration;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.storage.StoredJson;
import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.store.Records;
import dev.millrace.runtime.table.TableVersion;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files of format 1 in one dataset's {@code _millrace} folder. */
record OldFolder(DatasetStore store, DatasetName dataset) {
  private static final String PROPERTY = "millrace.build";
  private static final String CONVERTED = "converted";
  private static final Pattern OLD_FILE =
      Pattern.compile("claimed|-?\\d+-[0-9a-f-]{36}\\.(json|finished)");

  /** The name of the record that a table with these properties points to. */
  static @Nullable String nameIn(Map<String, String> properties) {
    return properties.get(PROPERTY);
  }

  List<String> files() {
    return store.names(path("")).stream().filter(OLD_FILE.asMatchPredicate()).toList();
  }

  /** Whether it has more than a finished migration leaves. */
  boolean hasRecords() {
    List<String> files = files();
    return files.size() > 1
        || (files.size() == 1
            && store.readJson(path(files.get(0))).filter(json -> json.has("build")).isPresent());
  }

  /** None if it is missing or damaged. */
  Optional<OldRecord> read(@Nullable String name) {
    try {
      Optional<StoredJson> json = name == null ? Optional.empty() : store.readJson(record(name));
      return json.isEmpty() ? Optional.empty() : Optional.of(OldRecord.parse(json.get()));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  boolean isMarkedFinished(String name) {
    return store.read(path(name + ".finished")).isPresent();
  }

  /**
   * The path of the record that the table points to now, which is the first that a release reads.
   */
  Optional<String> latestRecord() {
    return store
        .latest(dataset)
        .map(TableVersion::properties)
        .map(OldFolder::nameIn)
        .map(this::record);
  }

  boolean isMarkedConverted() {
    return store.read(path(CONVERTED)).isPresent();
  }

  void markConverted() {
    store.write(path(CONVERTED), new byte[0]);
  }

  /** Leaves only the latest record, with no field but its format. */
  void clear() {
    Optional<String> latest = latestRecord();
    files().stream()
        .map(this::path)
        .filter(path -> !latest.equals(Optional.of(path)))
        .forEach(store::delete);
    latest.ifPresent(path -> store.write(path, StoredJson.toBytes(Map.of())));
    store.delete(path(CONVERTED));
  }

  private String record(String name) {
    return path(name + ".json");
  }

  private String path(String file) {
    return dataset.alias() + "/" + Records.FOLDER + (file.isEmpty() ? "" : "/" + file);
  }
}
