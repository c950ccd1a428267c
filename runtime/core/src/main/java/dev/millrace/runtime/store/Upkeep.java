package dev.millrace.runtime.store;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.Engine;
import dev.millrace.runtime.delta.DeltaTables;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.table.TableCommit;
import dev.millrace.runtime.table.TableVersion;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compacts and vacuums the tables of one store. The caller holds the writer's lock. */
public record Upkeep(DeltaStore store, Branches branches) {
  private static final Pattern ABSOLUTE_VECTOR =
      Pattern.compile("\"pathOrInlineDv\"\\s*:\\s*\"([a-z0-9]+:/[^\"]+)\"");

  public void optimize(DatasetState dataset, Engine<?> engine) {
    if (dataset.unfinished() != null) {
      throw new MillraceException(
          "The last build of dataset '"
              + dataset.name()
              + "' did not finish. Run its transform before compacting it.");
    }
    DeltaStore.materializer(engine).optimize(store.folder(dataset.name()).uri());
  }

  /** Returns how many data files were deleted. */
  public long vacuum(DatasetState dataset, Engine<?> engine) {
    DatasetName name = dataset.name();
    Location folder = store.folder(name);
    Set<URI> keep = new HashSet<>();
    dataset
        .readable()
        .ifPresent(
            finished ->
                finished.files().forEach(file -> keep.add(DeltaTables.locate(folder, file).uri())));
    for (String branch : branches.names()) {
      DeltaStore other = branches.store(branch);
      if (!other.root().equals(store.root())) {
        other.latest(name).ifPresent(table -> keepFilesOf(table, other.folder(name), keep));
      }
    }
    long deleted = DeltaStore.materializer(engine).vacuum(folder.uri(), keep);
    deleteUnreachableRecords(dataset);
    return deleted;
  }

  /** Every file that a version in the branch's log refers to. */
  private static void keepFilesOf(TableVersion table, Location folder, Set<URI> keep) {
    Stream.concat(
            table.files().stream(),
            table.history().stream().flatMap(commit -> commit.added().stream()))
        .forEach(
            file -> {
              keep.add(DeltaTables.locate(folder, file).uri());
              Matcher vector = ABSOLUTE_VECTOR.matcher(Objects.toString(file.deletionVector(), ""));
              if (vector.find()) {
                keep.add(URI.create(vector.group(1)));
              }
            });
  }

  /** Deletes the records of versions that the log no longer reaches. */
  private void deleteUnreachableRecords(DatasetState dataset) {
    BuildRecord finished = dataset.finished();
    TableVersion table = dataset.table();
    if (finished == null || table == null || dataset.unfinished() != null) {
      return;
    }
    List<TableCommit> history = table.history();
    Set<String> reachable = new HashSet<>(Set.of(finished.name()));
    history.stream()
        .map(TableCommit::properties)
        .filter(Objects::nonNull)
        .forEach(properties -> reachable.add(properties.getOrDefault(BuildRecord.PROPERTY, "")));
    if (!history.isEmpty()) {
      table.at(history.get(0).version()).map(BuildRecord::nameIn).ifPresent(reachable::add);
    }
    for (Location.Entry entry : DeltaStore.children(store.records(dataset.name()))) {
      String file = entry.location().name();
      if (file.contains(".") && !reachable.contains(file.substring(0, file.lastIndexOf('.')))) {
        DeltaStore.delete(entry.location());
      }
    }
  }
}
