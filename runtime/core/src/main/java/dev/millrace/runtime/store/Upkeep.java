package dev.millrace.runtime.store;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.spi.Materializer;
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

/**
 * Compacts and vacuums the tables of one store. The caller holds the writer's lock.
 *
 * @param branches the other stores whose tables may be clones of this one's
 */
public record Upkeep(
    Warehouse warehouse, List<DatasetStore> branches, Materializer tables, Committer committer) {
  private static final Pattern ABSOLUTE_VECTOR =
      Pattern.compile("\"pathOrInlineDv\"\\s*:\\s*\"([a-z0-9]+:/[^\"]+)\"");

  /** Returns the version afterwards. */
  public long optimize(DatasetName dataset) {
    tables.optimize(warehouse.store().uri(dataset));
    DatasetState compacted = warehouse.state(dataset);
    BuildRecord record = compacted.latestRecord();
    // A record of the new files recognises them after the log has been cleaned.
    if (record != null && record.version() != compacted.version() && compacted.isUndisturbed()) {
      committer.commit(new Manifest(List.of(compacted.amended(null, build -> build))));
    }
    return compacted.version();
  }

  /** Returns how many data files were deleted. */
  public long vacuum(DatasetState dataset) {
    DatasetName name = dataset.name();
    DatasetStore store = warehouse.store();
    Set<URI> keep = new HashSet<>();
    dataset
        .readable()
        .ifPresent(version -> version.files().forEach(file -> keep.add(store.locate(name, file))));
    for (DatasetStore branch : branches) {
      branch.latest(name).ifPresent(clone -> keepFilesOf(clone, branch, name, keep));
    }
    long deleted = tables.vacuum(store.uri(name), keep);
    long oldest =
        requireNonNull(dataset.table()).history().stream()
            .mapToLong(TableCommit::version)
            .min()
            .orElse(dataset.version());
    new Records(store, name).pruneBefore(Math.min(oldest, dataset.readableVersion()));
    return deleted;
  }

  /** Every file that a version in the clone's log refers to. */
  private static void keepFilesOf(
      TableVersion clone, DatasetStore branch, DatasetName name, Set<URI> keep) {
    Stream.concat(
            clone.files().stream(),
            clone.history().stream().flatMap(commit -> commit.added().stream()))
        .forEach(
            file -> {
              keep.add(branch.locate(name, file));
              Matcher vector = ABSOLUTE_VECTOR.matcher(Objects.toString(file.deletionVector(), ""));
              if (vector.find()) {
                keep.add(URI.create(vector.group(1)));
              }
            });
  }
}
