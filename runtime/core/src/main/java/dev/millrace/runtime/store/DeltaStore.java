package dev.millrace.runtime.store;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.Materializer;
import dev.millrace.runtime.delta.DeltaTables;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.table.TableVersion;
import java.io.IOException;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Datasets as Delta tables below one folder. */
public final class DeltaStore implements DatasetStore {
  static final String LOG = "_delta_log";
  private static final Set<String> RESERVED =
      Set.of(Branches.FOLDER, NamedStates.FOLDER, Records.FOLDER, LOG);

  private final Location root;

  public DeltaStore(Location root) {
    this.root = root;
  }

  public Location root() {
    return root;
  }

  private Location folder(DatasetName dataset) {
    return root.resolve(dataset.alias());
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
    // An emitter that has had no batch has records and no table.
    List<String> names =
        children(folder).stream()
            .map(child -> child.location().name())
            .filter(name -> !name.startsWith("."))
            .toList();
    return names.isEmpty() || names.contains(Records.FOLDER)
        ? Optional.empty()
        : Optional.of(
            "the folder "
                + folder
                + " holds something other than a Delta table, such as '"
                + names.get(0)
                + "'");
  }

  @Override
  public URI uri(DatasetName dataset) {
    return folder(dataset).uri();
  }

  @Override
  public URI locate(DatasetName dataset, DataFile file) {
    return DeltaTables.locate(folder(dataset), file).uri();
  }

  @Override
  public Materializer materializer(Supplier<Engine<?>> engine) {
    return engine
        .get()
        .materializer()
        .orElseThrow(
            () ->
                new MillraceException(
                    "This engine cannot write Delta tables. Use the spark engine."));
  }

  @Override
  public DeltaStore within(String folder) {
    return new DeltaStore(root.resolve(folder));
  }

  @Override
  public Optional<byte[]> read(String path) {
    try {
      return Optional.of(root.resolve(path).readAllBytes());
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw cannotRead(root.resolve(path), e);
    }
  }

  @Override
  public List<String> names(String folder) {
    return children(root.resolve(folder)).stream().map(entry -> entry.location().name()).toList();
  }

  @Override
  public void write(String path, byte[] content) {
    try {
      root.resolve(path).write(content);
    } catch (IOException e) {
      throw cannotWrite(root.resolve(path), e);
    }
  }

  @Override
  public void delete(String path) {
    try {
      root.resolve(path).delete();
    } catch (IOException e) {
      throw cannotWrite(root.resolve(path), e);
    }
  }

  @Override
  public void move(DatasetName from, DatasetName to) {
    try {
      folder(from).moveTo(folder(to));
    } catch (IOException e) {
      throw cannotWrite(folder(to), e);
    }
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

  private static List<Location.Entry> children(Location folder) {
    try {
      return folder.list();
    } catch (IOException e) {
      throw cannotRead(folder, e);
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
