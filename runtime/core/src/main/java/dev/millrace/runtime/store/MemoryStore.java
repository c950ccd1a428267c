package dev.millrace.runtime.store;

import dev.millrace.api.DatasetName;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.table.TableVersion;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Datasets in memory, with the versions and files that Delta would give them. */
public final class MemoryStore implements DatasetStore {
  private final NavigableMap<String, MemoryTable> tables;
  private final NavigableMap<String, byte[]> files;
  private final Map<String, MemorySource> contents;

  /** What comes before each path of this store in the maps, which a branch shares with main. */
  private final String prefix;

  public MemoryStore() {
    this.tables = new ConcurrentSkipListMap<>();
    this.files = new ConcurrentSkipListMap<>();
    this.contents = new ConcurrentHashMap<>();
    this.prefix = "/";
  }

  private MemoryStore(MemoryStore outer, String folder) {
    this.tables = outer.tables;
    this.files = outer.files;
    this.contents = outer.contents;
    this.prefix = outer.prefix + folder + "/";
  }

  @Override
  public List<DatasetName> list() {
    return below(tables, prefix).keySet().stream()
        .map(path -> path.substring(prefix.length()))
        .filter(alias -> !alias.startsWith(Branches.FOLDER + "/"))
        .map(DatasetName::new)
        .toList();
  }

  @Override
  public Optional<TableVersion> latest(DatasetName dataset) {
    return Optional.ofNullable(tables.get(prefix + dataset));
  }

  @Override
  public Optional<String> obstacle(DatasetName dataset) {
    return Optional.empty();
  }

  @Override
  public URI uri(DatasetName dataset) {
    return MemoryTables.uri(prefix + dataset);
  }

  @Override
  public URI locate(DatasetName dataset, DataFile file) {
    return URI.create(file.path());
  }

  @Override
  public Materializer materializer(Supplier<Engine<?>> engine) {
    return new MemoryTables(tables, contents, engine);
  }

  @Override
  public DatasetStore within(String folder) {
    return new MemoryStore(this, folder);
  }

  @Override
  public Optional<byte[]> read(String path) {
    return Optional.ofNullable(files.get(prefix + path));
  }

  @Override
  public List<String> names(String folder) {
    String inside = folder.isEmpty() ? prefix : prefix + folder + "/";
    return Stream.of(files, tables)
        .flatMap(all -> below(all, inside).keySet().stream())
        .map(path -> path.substring(inside.length()).split("/", 2)[0])
        .distinct()
        .toList();
  }

  @Override
  public void write(String path, byte[] content) {
    files.put(prefix + path, content);
  }

  @Override
  public void delete(String path) {
    for (NavigableMap<String, ?> all : List.of(files, tables)) {
      all.remove(prefix + path);
      below(all, prefix + path + "/").clear();
    }
  }

  @Override
  public void move(DatasetName from, DatasetName to) {
    String inside = prefix + from + "/";
    below(files, inside)
        .forEach((path, content) -> write(to + "/" + path.substring(inside.length()), content));
    Optional.ofNullable(tables.get(prefix + from))
        .ifPresent(table -> tables.put(prefix + to, table));
    delete(from.alias());
  }

  private static <T> Map<String, T> below(NavigableMap<String, T> all, String folder) {
    return all.subMap(folder, folder + Character.MAX_VALUE);
  }
}
