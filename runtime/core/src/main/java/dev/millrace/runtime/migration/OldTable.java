package dev.millrace.runtime.migration;

import dev.millrace.runtime.table.TableCommit;
import dev.millrace.runtime.table.TableVersion;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A table whose commits point to records of format 1.
 *
 * @param names by version, the record that the table pointed to from then on
 */
record OldTable(OldFolder folder, TableVersion table, NavigableMap<Long, String> names) {
  /** None unless the latest version's record can be read. */
  static Optional<OldTable> in(OldFolder folder) {
    TableVersion table = folder.store().latest(folder.dataset()).orElse(null);
    OldRecord latest =
        table == null ? null : folder.read(OldFolder.nameIn(table.properties())).orElse(null);
    if (table == null || latest == null) {
      return Optional.empty();
    }
    OldTable old = new OldTable(folder, table, new TreeMap<>());
    List<TableCommit> log = table.history();
    if (latest.attempt() != null) {
      old.addOutsideLog(latest.attempt().finishedRecord());
    }
    (log.isEmpty() ? Optional.of(table) : table.at(log.get(0).version()))
        .filter(oldest -> oldest.version() > 0)
        .ifPresent(oldest -> old.addOutsideLog(OldFolder.nameIn(oldest.properties())));
    for (TableCommit commit : log) {
      if (commit.properties() != null) {
        old.add(commit.version(), OldFolder.nameIn(commit.properties()));
      }
    }
    old.add(table.version(), OldFolder.nameIn(table.properties()));
    return Optional.of(old);
  }

  /** Another writer's change of the schema or of a property repeats the name. */
  private void add(long version, @Nullable String name) {
    Map.Entry<Long, String> before = names.floorEntry(version);
    if (name != null && (before == null || !before.getValue().equals(name))) {
      names.put(version, name);
    }
  }

  private void addOutsideLog(@Nullable String name) {
    folder.read(name).ifPresent(record -> add(Math.max(0, record.version()), name));
  }

  String latestName() {
    return names.lastEntry().getValue();
  }
}
