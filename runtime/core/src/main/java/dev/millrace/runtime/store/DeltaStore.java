package dev.millrace.runtime.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.StagedWrite;
import dev.millrace.api.spi.WriteTarget;
import dev.millrace.runtime.delta.DeltaTables;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.storage.StoredJson;
import dev.millrace.runtime.table.TableVersion;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Datasets as Delta tables below one folder. */
public final class DeltaStore implements DatasetStore {
  static final String BRANCHES = "_branches";
  private static final String STATE = "_state";
  private static final String RECORDS = "_millrace";
  static final String LOG = "_delta_log";
  private static final Set<String> RESERVED = Set.of(BRANCHES, STATE, RECORDS, LOG);

  private final Location root;

  public DeltaStore(Location root) {
    this.root = root;
  }

  public Location root() {
    return root;
  }

  public Location folder(DatasetName dataset) {
    return root.resolve(dataset.alias());
  }

  Location records(DatasetName dataset) {
    return folder(dataset).resolve(RECORDS);
  }

  @Override
  public List<DatasetName> list() {
    List<DatasetName> found = new ArrayList<>();
    findTables(root, "", found);
    return found;
  }

  private static void findTables(Location folder, String prefix, List<DatasetName> found) {
    for (Location.Entry child : children(folder)) {
      String name = child.location().name();
      if (child.isFolder() && !RESERVED.contains(name)) {
        if (isTable(child.location())) {
          found.add(new DatasetName(prefix + name));
        } else {
          findTables(child.location(), prefix + name + "/", found);
        }
      }
    }
  }

  @Override
  public Optional<TableVersion> latest(DatasetName dataset) {
    return DeltaTables.latest(folder(dataset));
  }

  @Override
  public Optional<String> obstacle(DatasetName dataset) {
    if (isFile(root)) {
      return Optional.of("the warehouse " + root + " is a file");
    }
    String[] parts = dataset.alias().split("/", -1);
    for (String part : parts) {
      if (RESERVED.contains(part.toLowerCase(Locale.ROOT))) {
        return Optional.of("the name '" + part + "' is reserved");
      }
    }
    return isFolder(folder(dataset).resolve(LOG)) ? Optional.empty() : obstacleToNewTable(parts);
  }

  private Optional<String> obstacleToNewTable(String[] parts) {
    Location folder = root;
    for (String part : parts) {
      if (!folder.equals(root) && isTable(folder)) {
        return Optional.of("it would lie inside the table " + folder);
      }
      for (Location.Entry sibling : children(folder)) {
        String name = sibling.location().name();
        if (name.equalsIgnoreCase(part) && !name.equals(part)) {
          return Optional.of("it differs only by letter case from " + sibling.location());
        }
        if (name.equals(part) && !sibling.isFolder()) {
          return Optional.of(sibling.location() + " is a file");
        }
      }
      folder = folder.resolve(part);
    }
    // The records' folder is made before any data, so a first write that died leaves a folder that
    // is still ours.
    List<String> names =
        children(folder).stream()
            .map(child -> child.location().name())
            .filter(name -> !name.startsWith("."))
            .toList();
    return names.isEmpty() || names.contains(RECORDS)
        ? Optional.empty()
        : Optional.of(
            "the folder "
                + folder
                + " holds something other than a Delta table, such as '"
                + names.get(0)
                + "'");
  }

  @Override
  public Optional<BuildRecord> record(DatasetName dataset, String name) {
    try {
      return Optional.of(RecordFormat.read(recordFile(dataset, name, ".json"), name));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  @Override
  public void keep(DatasetName dataset, BuildRecord record) {
    Location file = recordFile(dataset, record.name(), ".json");
    try {
      RecordFormat.write(file, record);
    } catch (IOException e) {
      throw cannotWrite(file, e);
    }
  }

  @Override
  public void markFinished(DatasetName dataset, String record) {
    touch(recordFile(dataset, record, ".finished"));
  }

  @Override
  public boolean isMarkedFinished(DatasetName dataset, String record) {
    return isFile(recordFile(dataset, record, ".finished"));
  }

  @Override
  public Optional<LooseState> looseState(String pipeline, String transform) {
    Location file = stateFile(pipeline, transform);
    try {
      StoredJson json = StoredJson.read(file);
      return Optional.of(
          new LooseState(json.object("state").toTextMap(), json.textOrNull("clearedReader")));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw new MillraceException(
          "Cannot read the state in "
              + file
              + ": "
              + e.getMessage()
              + ". Put the file back, or delete it to start from no state.",
          e);
    }
  }

  @Override
  public void keepLooseState(String pipeline, String transform, LooseState state) {
    Location file = stateFile(pipeline, transform);
    Map<String, Object> json = new TreeMap<>(Map.of("state", new TreeMap<>(state.values())));
    if (state.clearedReader() != null) {
      json.put("clearedReader", state.clearedReader());
    }
    try {
      StoredJson.write(file, json);
    } catch (IOException e) {
      throw cannotWrite(file, e);
    }
  }

  @Override
  public TableWriter writer(DatasetName dataset, Supplier<Engine<?>> engine) {
    URI table = folder(dataset).uri();
    return new TableWriter() {
      @Override
      public StagedWrite stage(
          Plan rows, long expectedVersion, List<String> partitionBy, boolean replacesSchema) {
        if (expectedVersion == Materializer.NO_TABLE) {
          claim(dataset);
        }
        return materializer(engine.get())
            .stage(rows, new WriteTarget(table, expectedVersion, partitionBy, replacesSchema));
      }

      @Override
      public long amend(
          long expectedVersion, List<DataFile> remove, Map<String, String> properties) {
        return materializer(engine.get()).amend(table, expectedVersion, remove, properties);
      }

      @Override
      public long restore(long expectedVersion, long toVersion) {
        return materializer(engine.get()).restore(table, expectedVersion, toVersion);
      }
    };
  }

  static Materializer materializer(Engine<?> engine) {
    return engine
        .materializer()
        .orElseThrow(
            () ->
                new MillraceException(
                    "This engine cannot write Delta tables. Use the spark engine."));
  }

  private void claim(DatasetName dataset) {
    touch(records(dataset).resolve("claimed"));
  }

  private Location recordFile(DatasetName dataset, String name, String ending) {
    return records(dataset).resolve(encode(name) + ending);
  }

  private Location stateFile(String pipeline, String transform) {
    return root.resolve(STATE).resolve(encode(pipeline) + "@" + encode(transform) + ".json");
  }

  /** Any text as one part of a path. */
  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("*", "%2A");
  }

  private static boolean isTable(Location folder) {
    Location log = folder.resolve(LOG);
    return isFolder(log)
        && children(log).stream()
            .anyMatch(entry -> Character.isDigit(entry.location().name().charAt(0)));
  }

  private static boolean isFile(Location location) {
    return stat(location).filter(entry -> !entry.isFolder()).isPresent();
  }

  private static boolean isFolder(Location location) {
    return stat(location).filter(Location.Entry::isFolder).isPresent();
  }

  private static Optional<Location.Entry> stat(Location location) {
    try {
      return location.stat();
    } catch (IOException e) {
      throw cannotRead(location, e);
    }
  }

  static List<Location.Entry> children(Location folder) {
    try {
      return folder.list();
    } catch (IOException e) {
      throw cannotRead(folder, e);
    }
  }

  private static void touch(Location file) {
    try {
      file.write(new byte[0]);
    } catch (IOException e) {
      throw cannotWrite(file, e);
    }
  }

  static void delete(Location location) {
    try {
      location.delete();
    } catch (IOException e) {
      throw cannotWrite(location, e);
    }
  }

  private static MillraceException cannotRead(Location location, IOException cause) {
    return new MillraceException("Cannot read " + location + ": " + cause, cause);
  }

  private static MillraceException cannotWrite(Location location, IOException cause) {
    return new MillraceException(
        "Cannot write "
            + location
            + ": "
            + cause
            + ". Check the warehouse's free space and permissions; its earlier versions are intact.",
        cause);
  }
}
