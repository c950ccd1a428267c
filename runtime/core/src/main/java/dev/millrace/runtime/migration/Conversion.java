package dev.millrace.runtime.migration;

import dev.millrace.api.DatasetName;
import dev.millrace.api.spi.Materializer;
import dev.millrace.runtime.migration.OldRecord.Attempt;
import dev.millrace.runtime.storage.StoredJson;
import dev.millrace.runtime.store.BuildRecord;
import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.store.FileDigest;
import dev.millrace.runtime.store.RecordFormat;
import dev.millrace.runtime.store.Records;
import dev.millrace.runtime.table.TableVersion;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Works out the format 2 files that say what a store's format 1 records do. It writes nothing. All
 * tables are converted together, since whether a build finished depends on its other datasets.
 */
final class Conversion {
  private final DatasetStore store;
  private final Map<DatasetName, ConvertedTable> tables = new LinkedHashMap<>();

  /** By a build's id and then by dataset, the version that it left. */
  private final Map<String, Map<DatasetName, BuildRecord.Sibling>> siblings = new HashMap<>();

  private final NavigableMap<String, byte[]> files = new TreeMap<>();

  private Conversion(DatasetStore store) {
    this.store = store;
  }

  /** The content of each file, by path. */
  static NavigableMap<String, byte[]> of(DatasetStore store, List<OldTable> old) {
    Conversion conversion = new Conversion(store);
    old.forEach(
        table -> conversion.tables.put(table.folder().dataset(), new ConvertedTable(table)));
    List<ConvertedTable> tables = List.copyOf(conversion.tables.values());
    tables.forEach(conversion::openUnfinishedBuilds);
    tables.forEach(conversion::addSiblings);
    SideDatasets.followOutputs(tables);
    tables.forEach(conversion::addFiles);
    return conversion.files;
  }

  private void openUnfinishedBuilds(ConvertedTable table) {
    new TreeMap<>(table.attempts)
        .forEach(
            (version, attempt) -> {
              if (hasFinished(table, version, attempt)) {
                return;
              }
              boolean keeps = attempt.baseHasBatches() && version == table.latest().version();
              table.open(
                  version,
                  attempt.stage(),
                  keeps ? attempt.baseVersion() : attempt.finishedVersion(),
                  attempt.baseIntact() || attempt.finishedVersion() == Materializer.NO_TABLE);
              if (keeps) {
                table.keepBatchesOf(attempt);
              }
            });
  }

  /**
   * A build finished with the commit to its last dataset. Where that dataset's log no longer tells,
   * any record but the one that it had before counts.
   */
  private boolean hasFinished(ConvertedTable table, long version, Attempt attempt) {
    DatasetName lastDataset = attempt.lastDataset();
    if (lastDataset == null) {
      return false;
    }
    if (table
        .old
        .folder()
        .isMarkedFinished(Objects.requireNonNull(table.old.names().get(version)))) {
      return true;
    }
    String before = attempt.lastDatasetRecord();
    ConvertedTable last = tables.get(lastDataset);
    if (last == null) {
      return !Objects.equals(
          before,
          store
              .latest(lastDataset)
              .map(TableVersion::properties)
              .map(OldFolder::nameIn)
              .orElse(null));
    }
    boolean logTells =
        before == null
            ? last.old.table().at(0).isPresent()
            : last.old.names().containsValue(before);
    return !logTells
        || last.finished.contains(Objects.requireNonNull(table.records.get(version)).build().id());
  }

  private void addSiblings(ConvertedTable table) {
    for (BuildRecord record : table.records.values()) {
      Map<DatasetName, BuildRecord.Sibling> known =
          siblings.computeIfAbsent(record.build().id(), id -> new LinkedHashMap<>());
      if (!record.build().stage().isOpen() || table.versionsOf(record.build().id()).isEmpty()) {
        known.put(
            table.dataset(),
            new BuildRecord.Sibling(table.dataset(), table.old.table().id(), record.version()));
      }
    }
  }

  private void addFiles(ConvertedTable table) {
    Records paths = new Records(store, table.dataset());
    table.lists.contents.forEach((name, content) -> files.put(paths.listPath(name), content));
    // A record with no fields hides the earlier ones, as the damaged one did.
    table.damaged.forEach(
        version -> files.put(paths.recordPath(version), StoredJson.toBytes(Map.of())));
    for (BuildRecord record : table.records.values()) {
      add(paths, record, record.table(), record.version(), record.files());
    }
    for (String alias : table.emptyEmitters) {
      Records emitter = new Records(store, new DatasetName(alias));
      BuildRecord record = table.latest();
      if (!record.build().stage().isOpen() && store.latest(emitter.dataset()).isEmpty()) {
        add(emitter, record, null, Materializer.NO_TABLE, FileDigest.EMPTY);
        ConvertedLists.wholeListsOf(record.build())
            .forEach((name, content) -> files.put(emitter.listPath(name), content));
      }
    }
  }

  private void add(
      Records paths, BuildRecord like, @Nullable String table, long version, FileDigest digest) {
    BuildRecord record =
        new BuildRecord(
            like.build(),
            like.role(),
            table,
            version,
            digest,
            like.intact(),
            like.base(),
            List.copyOf(siblings.getOrDefault(like.build().id(), Map.of()).values()));
    files.put(paths.recordPath(version), StoredJson.toBytes(RecordFormat.toJson(record)));
  }
}
