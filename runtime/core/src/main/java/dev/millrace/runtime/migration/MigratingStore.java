package dev.millrace.runtime.migration;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.Materializer;
import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.store.NamedStates;
import dev.millrace.runtime.store.Records;
import dev.millrace.runtime.table.TableVersion;
import java.net.URI;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows records of format 1 as the files of format 2, until {@link #migrate} writes those. Reading
 * changes nothing, and a file that is there is read with no further work.
 */
public final class MigratingStore implements DatasetStore {
  private static final String OWN_FILES = "/" + Records.FOLDER + "/";

  private final DatasetStore store;
  private final Migration migration;

  /** By path, the files that are shown and not stored, once one has been asked for. */
  private @Nullable NavigableMap<String, byte[]> shown;

  /** The old files that each dataset had then. Another process may since have changed them. */
  private final Map<DatasetName, List<String>> shownFrom = new HashMap<>();

  public MigratingStore(DatasetStore store) {
    this.store = store;
    this.migration = new Migration(store);
  }

  /** Stores all in format 2, unless it is already. The caller holds the writer's lock. */
  public synchronized void migrate() {
    if ((shown != null && !shown.isEmpty()) || !migration.isMarkedDone()) {
      migration.run();
    }
    shown = null;
  }

  @Override
  public Optional<byte[]> read(String path) {
    Optional<byte[]> stored = store.read(path);
    if (stored.isPresent()) {
      refuseUnfinishedRefresh(path);
      return stored;
    }
    Optional<byte[]> converted = Optional.ofNullable(shownNear(path).get(path));
    // A writer may have migrated the store, and deleted old records, while they were converted.
    return path.contains(OWN_FILES) ? store.read(path).or(() -> converted) : stored;
  }

  @Override
  public List<String> names(String folder) {
    String inside = folder + "/";
    Stream<String> converted =
        shownNear(inside).subMap(inside, inside + Character.MAX_VALUE).keySet().stream()
            .map(path -> path.substring(inside.length()).split("/", 2)[0]);
    return Stream.concat(store.names(folder).stream(), converted).distinct().toList();
  }

  /** The files to show, if the path is among a dataset's own files. */
  private synchronized NavigableMap<String, byte[]> shownNear(String path) {
    int end = path.indexOf(OWN_FILES);
    if (end < 0) {
      return Collections.emptyNavigableMap();
    }
    OldFolder folder = new OldFolder(store, new DatasetName(path.substring(0, end)));
    // A dataset of format 1 can be copied into a warehouse that has been migrated.
    if (!folder.hasRecords() && migration.isMarkedDone()) {
      return Collections.emptyNavigableMap();
    }
    if (shown == null
        || !folder.files().equals(shownFrom.getOrDefault(folder.dataset(), List.of()))) {
      shownFrom.clear();
      shownFrom.put(folder.dataset(), folder.files());
      store.list().forEach(each -> shownFrom.put(each, new OldFolder(store, each).files()));
      shown = migration.newFiles();
    }
    return shown;
  }

  /** Such a state says that rows were fetched which a reader no longer has. */
  private void refuseUnfinishedRefresh(String path) {
    if (path.startsWith(NamedStates.path(""))
        && path.contains("@")
        && store.readJson(path).filter(json -> json.has("clearedReader")).isPresent()) {
      throw new MillraceException(
          "The state in the warehouse's %s is from before a full refresh that did not finish. Delete that file, and run with --full-refresh, naming each reader of its transform in --select."
              .formatted(path));
    }
  }

  @Override
  public MigratingStore within(String folder) {
    return new MigratingStore(store.within(folder));
  }

  @Override
  public List<DatasetName> list() {
    return store.list();
  }

  @Override
  public Optional<TableVersion> latest(DatasetName dataset) {
    return store.latest(dataset);
  }

  @Override
  public Optional<String> obstacle(DatasetName dataset) {
    return store.obstacle(dataset);
  }

  @Override
  public URI uri(DatasetName dataset) {
    return store.uri(dataset);
  }

  @Override
  public URI locate(DatasetName dataset, DataFile file) {
    return store.locate(dataset, file);
  }

  @Override
  public Materializer materializer(Supplier<Engine<?>> engine) {
    return store.materializer(engine);
  }

  @Override
  public void write(String path, byte[] content) {
    store.write(path, content);
  }

  @Override
  public void delete(String path) {
    store.delete(path);
  }

  @Override
  public void move(DatasetName from, DatasetName to) {
    store.move(from, to);
  }
}
