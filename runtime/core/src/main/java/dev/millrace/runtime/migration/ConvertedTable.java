package dev.millrace.runtime.migration;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.spi.Materializer;
import dev.millrace.runtime.migration.OldRecord.Attempt;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.BuildRecord;
import dev.millrace.runtime.store.FileDigest;
import dev.millrace.runtime.store.Role;
import dev.millrace.runtime.table.TableVersion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * One table's records in format 2, as far as they follow from that table alone. An old record lists
 * every file that was ever read, so they are converted one at a time.
 */
final class ConvertedTable {
  private static final String CLONE_PROPERTY = "millrace.origin.table";

  final OldTable old;
  final ConvertedLists lists = new ConvertedLists();

  /** By version. */
  final NavigableMap<Long, BuildRecord> records = new TreeMap<>();

  /** By version, the commits that another commit had to follow. */
  final Map<Long, Attempt> attempts = new HashMap<>();

  /** The versions whose records cannot be read. */
  final List<Long> damaged = new ArrayList<>();

  /** The ids of the builds whose last commit this table has. */
  final Set<String> finished = new HashSet<>();

  /** The aliases of the latest build's emitters that had no table. */
  List<String> emptyEmitters = List.of();

  ConvertedTable(OldTable old) {
    this.old = old;
    old.names()
        .forEach(
            (version, name) ->
                old.folder()
                    .read(name)
                    .ifPresentOrElse(record -> add(version, record), () -> damaged.add(version)));
  }

  DatasetName dataset() {
    return old.folder().dataset();
  }

  BuildRecord latest() {
    return records.lastEntry().getValue();
  }

  /** The versions that a build had finished with. */
  List<Long> versionsOf(String build) {
    return records.values().stream()
        .filter(record -> record.build().id().equals(build) && !record.build().stage().isOpen())
        .map(BuildRecord::version)
        .toList();
  }

  private void add(long version, OldRecord record) {
    TableVersion table = old.table();
    // A clone's first record has the digest of main's files, whose paths are relative.
    boolean isClone = record.version() <= 0 && table.properties().containsKey(CLONE_PROPERTY);
    FileDigest files =
        isClone
            ? table.at(0).map(first -> FileDigest.of(first.files())).orElse(record.files())
            : record.files();
    boolean isRestored = version > Math.max(0, record.version());
    boolean intact =
        record.version() != Materializer.NO_TABLE
            && (!isRestored
                || table
                    .at(version)
                    .map(then -> files.equals(FileDigest.of(then.files())))
                    .orElse(true));
    records.put(
        version,
        new BuildRecord(
            lists.add(record.build()),
            new Role(null, 0, "", table.partitionBy(), record.appended()),
            table.id(),
            version,
            intact
                ? files
                : table.at(version).map(then -> FileDigest.of(then.files())).orElse(files),
            intact,
            Materializer.NO_TABLE,
            List.of()));
    if (record.attempt() == null) {
      finished.add(record.build().id());
    } else {
      attempts.put(version, record.attempt());
    }
    emptyEmitters = record.emptyEmitters();
  }

  /** Marks a version as one that readers do not get, and that the next run takes back. */
  void open(long version, Build.Stage stage, long base, boolean baseIntact) {
    BuildRecord record = requireNonNull(records.get(version));
    put(
        record,
        record.build().at(stage),
        version,
        record.files(),
        record.intact() && baseIntact,
        base);
  }

  /**
   * Makes a build of the batches that format 1 had decided to keep, so that taking back a later
   * failed run stops at them.
   */
  void keepBatchesOf(Attempt attempt) {
    BuildRecord latest = latest();
    Optional<Build> before =
        Optional.ofNullable(records.floorEntry(attempt.finishedVersion()))
            .map(entry -> entry.getValue().build());
    Build kept = lists.withExpiredFiles(before.orElse(null), latest.build());
    long version = attempt.baseVersion();
    put(
        latest,
        kept.at(Build.Stage.RESUMABLE)
            .with(kept.provenance().holding("the batches of a run that failed")),
        version,
        old.table().at(version).map(then -> FileDigest.of(then.files())).orElse(latest.files()),
        attempt.baseIntact() || attempt.finishedVersion() == Materializer.NO_TABLE,
        Materializer.NO_TABLE);
  }

  private void put(
      BuildRecord like, Build build, long version, FileDigest files, boolean intact, long base) {
    records.put(
        version,
        new BuildRecord(build, like.role(), like.table(), version, files, intact, base, List.of()));
  }
}
