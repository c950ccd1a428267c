package dev.millrace.runtime.store;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Materializer;
import dev.millrace.runtime.delta.DeltaTables;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.table.TableVersion;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Where a branch's table began.
 *
 * @param main the latest version of the main warehouse's table, which lies in {@code folder}
 * @param version the version of it that the branch's version 0 equals
 */
public record Fork(TableVersion main, Location folder, long version) {
  private static final String TABLE = "millrace.origin.table";
  private static final String VERSION = "millrace.origin.version";

  static Optional<Fork> find(DeltaStore main, DatasetName dataset, TableVersion table) {
    String version = table.properties().get(VERSION);
    if (version == null) {
      return Optional.empty();
    }
    return main.latest(dataset)
        .filter(origin -> origin.id().equals(table.properties().get(TABLE)))
        .map(origin -> new Fork(origin, main.folder(dataset), Long.parseLong(version)));
  }

  static void create(
      DeltaStore main, DeltaStore branch, DatasetState inherited, Materializer materializer) {
    DatasetName dataset = inherited.name();
    TableVersion table = requireNonNull(inherited.table());
    Map<String, String> properties =
        new HashMap<>(Map.of(TABLE, table.id(), VERSION, Long.toString(table.version())));
    Build build = inherited.build();
    if (build != null) {
      // A record of version 0 vouches for the clone's rows. One of no version does not, as is right
      // when main's were tampered with.
      BuildRecord copy =
          BuildRecord.create(
              build,
              inherited.isIntact() ? 0 : Materializer.NO_TABLE,
              FileDigest.of(table.files()),
              null);
      branch.keep(dataset, copy);
      properties.putAll(copy.properties());
    }
    materializer.shallowClone(
        main.folder(dataset).uri(), table.version(), branch.folder(dataset).uri(), properties);
  }

  /** A file of main's table, with a path that is valid in the branch's. */
  public DataFile inBranch(DataFile file) {
    String path = DeltaTables.locate(folder, file).uri().toString();
    return new DataFile(
        path,
        file.size(),
        file.modified(),
        file.partitionValues(),
        file.rows(),
        file.stats(),
        file.deletionVector());
  }
}
