package dev.millrace.runtime.store;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.TableChange;
import dev.millrace.runtime.table.TableVersion;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes an earlier build the latest again: all of its datasets, its positions and its state. */
public record Restore(Warehouse warehouse, Supplier<Materializer> tables) {

  /** The manifest that selects the build to which this version of the dataset belongs. */
  public Manifest of(DatasetState dataset, long version) {
    TableVersion earlier = at(dataset, version);
    BuildRecord record = warehouse.record(dataset.name(), earlier).orElse(null);
    if (record != null && record.build().stage().isOpen()) {
      throw new MillraceException(
          "Version %s of '%s' has only the first batches of a build. %s"
              .formatted(
                  version,
                  dataset.name(),
                  record.base() == Materializer.NO_TABLE
                      ? "No build had finished before it."
                      : "The version before that build is " + record.base() + "."));
    }
    if (record == null) {
      TableChange change = changeTo(dataset, earlier);
      return new Manifest(
          List.of(
              dataset.unrecorded(
                  change == null ? new Manifest.Keep() : new Manifest.Change(change))));
    }
    Map<DatasetName, Manifest.Part> parts = new LinkedHashMap<>();
    parts.put(dataset.name(), part(dataset, earlier, record.build()));
    for (BuildRecord.Sibling sibling : record.siblings()) {
      new Families(warehouse)
          .find(sibling, dataset)
          .filter(state -> !parts.containsKey(state.name()))
          .ifPresent(
              state ->
                  parts.put(
                      state.name(), part(state, at(state, sibling.version()), record.build())));
    }
    for (DatasetState later : new Families(warehouse).of(dataset)) {
      parts.computeIfAbsent(later.name(), unused -> emptied(later, record.build()));
    }
    return new Manifest(List.copyOf(parts.values()));
  }

  private Manifest.Part part(DatasetState dataset, TableVersion earlier, Build build) {
    Optional<BuildRecord> then = warehouse.record(dataset.name(), earlier);
    return dataset.part(
        changeTo(dataset, earlier),
        build,
        then.map(BuildRecord::role).orElse(Role.SIDE),
        then.filter(record -> record.describes(earlier)).isPresent(),
        List.of());
  }

  private static Manifest.Part emptied(DatasetState dataset, Build build) {
    return dataset.part(dataset.changeTo(List.of(), null), build, Role.SIDE, true, List.of());
  }

  private @Nullable TableChange changeTo(DatasetState dataset, TableVersion earlier) {
    if (!earlier.files().stream().allMatch(earlier::isReadable)) {
      throw new MillraceException(
          "Cannot restore version %s of '%s': its files have been vacuumed."
              .formatted(earlier.version(), dataset.name()));
    }
    return dataset.changeTo(
        earlier.files(),
        tables.get().layoutAt(warehouse.store().uri(dataset.name()), earlier.version()));
  }

  private static TableVersion at(DatasetState dataset, long version) {
    return Optional.ofNullable(dataset.table())
        .filter(table -> version >= 0)
        .flatMap(table -> table.at(version))
        .orElseThrow(
            () ->
                new MillraceException(
                    "Dataset '%s' has no version %s to restore. Its latest is %s; 'dataset transactions' lists them."
                        .formatted(dataset.name(), version, dataset.version())));
  }
}
