package dev.millrace.runtime.store;

import dev.millrace.api.DatasetName;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Materializer;
import dev.millrace.runtime.table.TableVersion;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where a branch's table began.
 *
 * @param main the latest version of the main warehouse's table
 * @param version the version of it that the branch's version 0 equals
 */
public record Fork(DatasetStore store, DatasetName dataset, TableVersion main, long version) {
  private static final String TABLE = "millrace.origin.table";
  private static final String VERSION = "millrace.origin.version";

  /** The fork of a table that the branch has cloned. */
  public static Optional<Fork> find(Warehouse branch, DatasetName dataset, TableVersion table) {
    String version = table.properties().get(VERSION);
    DatasetStore store = branch.under().map(Warehouse::store).orElse(null);
    return version == null || store == null
        ? Optional.empty()
        : store
            .latest(dataset)
            .filter(origin -> origin.id().equals(table.properties().get(TABLE)))
            .map(origin -> new Fork(store, dataset, origin, Long.parseLong(version)));
  }

  /** The part that gives a branch its own table with main's rows and record, copying no data. */
  public static Manifest.Part part(DatasetState inherited) {
    TableVersion table = inherited.table();
    BuildRecord record = inherited.latestRecord();
    return new Manifest.Part(
        inherited.name(),
        Materializer.NO_TABLE,
        null,
        table == null ? new Manifest.Keep() : new Manifest.Clone(table.id(), table.version()),
        // Its siblings are those that are cloned with it, and not main's.
        record == null
            ? null
            : inherited
                .part(null, record.build(), record.role(), inherited.isUndisturbed(), List.of())
                .after());
  }

  static void create(
      Warehouse branch, DatasetName dataset, Manifest.Clone clone, Materializer materializer) {
    materializer.shallowClone(
        branch.under().orElseThrow().store().uri(dataset),
        clone.version(),
        branch.store().uri(dataset),
        Map.of(TABLE, clone.origin(), VERSION, Long.toString(clone.version())));
  }

  /** A file of main's table, with a path that is valid in the branch's. */
  public DataFile inBranch(DataFile file) {
    return new DataFile(
        store.locate(dataset, file).toString(),
        file.size(),
        file.modified(),
        file.partitionValues(),
        file.rows(),
        file.stats(),
        file.deletionVector());
  }
}
