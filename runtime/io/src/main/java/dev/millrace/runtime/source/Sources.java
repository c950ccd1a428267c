package dev.millrace.runtime.source;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Field;
import dev.millrace.api.spi.TableCatalog;
import dev.millrace.runtime.delta.DeltaTables;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.source.file.FileListing;
import dev.millrace.runtime.source.file.ListedFile;
import dev.millrace.runtime.source.jdbc.CursorTable;
import dev.millrace.runtime.source.jdbc.Database;
import dev.millrace.runtime.source.jdbc.JdbcSource;
import dev.millrace.runtime.source.option.FileFormat;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.table.TableVersion;
import java.io.IOException;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens configured sources. */
public final class Sources {
  private final Path base;
  private final Map<String, String> fileSystemSettings;
  private final Secrets secrets;
  private final ClassLoader classLoader;
  private final SourceWatcher watcher;
  private final Supplier<TableCatalog> catalog;

  /** Relative paths start at {@code base}, and {@code classLoader} has the user's JDBC drivers. */
  public Sources(
      Path base, Map<String, String> fileSystemSettings, Secrets secrets, ClassLoader classLoader) {
    this(
        base,
        fileSystemSettings,
        secrets,
        classLoader,
        SourceWatcher.NONE,
        () -> {
          throw new MillraceException("There is no catalog without an engine.");
        });
  }

  /** {@code catalog} is asked for only by a source that names one of its tables. */
  public Sources(
      Path base,
      Map<String, String> fileSystemSettings,
      Secrets secrets,
      ClassLoader classLoader,
      SourceWatcher watcher,
      Supplier<TableCatalog> catalog) {
    this.catalog = catalog;
    this.watcher = watcher;
    this.base = base;
    this.fileSystemSettings = Map.copyOf(fileSystemSettings);
    this.secrets = secrets;
    this.classLoader = classLoader;
  }

  /**
   * Lists the source's files or pins its version, and reads no data. A failure is a {@link
   * MillraceException} that names the source.
   */
  public OpenSource open(String alias, SourceSpec spec) {
    List<String> problems = spec.problems();
    if (!problems.isEmpty()) {
      throw new SourceException(alias, String.join("; ", problems));
    }
    Map<String, Object> given = withSecrets(alias, spec);
    SourceOptions options = SourceOptions.of(given);
    String path = secrets.expand(OptionRules.address(spec));
    if (path.startsWith(SourceSpec.CATALOG)) {
      return watcher.open(
          alias,
          null,
          unused -> openInCatalog(alias, nameInCatalog(path), options, given.keySet()));
    }
    if (path.startsWith("jdbc:")) {
      return watcher.open(alias, null, unused -> database(alias, path, given, options));
    }
    return watcher.open(
        alias,
        listed(alias, path, () -> listing(alias, null).root(path)),
        whole -> listed(alias, path, () -> openPath(alias, path, options, whole)));
  }

  private OpenSource database(
      String alias, String url, Map<String, Object> given, SourceOptions options) {
    Database database = new Database(alias, url, given, secrets, classLoader);
    if (!given.containsKey("cursor")) {
      return new OpenSource.Query(Once.of(() -> JdbcSource.of(database, options)));
    }
    String cursor = String.valueOf(given.get("cursor"));
    String lookback = Objects.toString(given.get("lookback"), null);
    return new OpenSource.Cursor(
        Once.of(() -> new CursorTable(database, options, cursor, lookback)));
  }

  private interface Look<T> {
    T take() throws IOException;
  }

  private <T> T listed(String alias, String path, Look<T> look) {
    try {
      return look.take();
    } catch (IOException | InvalidPathException e) {
      throw new SourceException(alias, secrets.mask(path + " cannot be listed: " + e), e);
    }
  }

  /** A Delta table is read as one at a path is, with its versions. */
  private OpenSource openInCatalog(
      String alias, List<String> name, SourceOptions options, Set<String> given) {
    URI delta =
        catalog
            .get()
            .find(name)
            .orElseThrow(
                () ->
                    new SourceException(
                        alias, "the catalog has no table " + String.join(".", name) + "."))
            .deltaTable();
    if (delta != null) {
      return table(alias, locate(delta), options);
    }
    if (!given.isEmpty()) {
      throw new SourceException(
          alias,
          "the catalog says how "
              + String.join(".", name)
              + " is read. Remove the options "
              + new TreeSet<>(given)
              + ".");
    }
    return new OpenSource.Query(Once.of(() -> catalog.get().read(alias, name)));
  }

  private static List<String> nameInCatalog(String path) {
    return List.of(path.substring(SourceSpec.CATALOG.length()).split("\\.", -1));
  }

  private Location locate(URI uri) {
    return locate(
        "file".equals(uri.getScheme())
            ? uri.toString()
            : uri.getScheme() + "://" + Objects.toString(uri.getAuthority(), "") + uri.getPath());
  }

  private Map<String, Object> withSecrets(String alias, SourceSpec spec) {
    Map<String, Object> given = new HashMap<>(spec.options());
    given.replaceAll(
        (name, value) -> {
          if (!(value instanceof String written)) {
            return value;
          }
          String text = secrets.expand(written);
          Optional<String> problem =
              name.equals("password") ? Optional.empty() : OptionRules.problem(name, text);
          if (problem.isPresent()) {
            throw new SourceException(alias, secrets.mask(problem.get()));
          }
          return text;
        });
    return given;
  }

  /** Whether the source reads this file, or would if it existed. */
  public boolean reads(SourceSpec spec, Location file) throws IOException {
    String path;
    try {
      path = secrets.expand(OptionRules.address(spec));
    } catch (MillraceException unsetSecret) {
      return false;
    }
    if (path.startsWith(SourceSpec.CATALOG)) {
      URI folder =
          catalog.get().find(nameInCatalog(path)).map(TableCatalog.Entry::folder).orElse(null);
      return folder != null && file.isWithin(locate(folder));
    }
    return !path.startsWith("jdbc:") && listing("", null).covers(path, file);
  }

  private FileListing listing(String alias, @Nullable FileFormat format) {
    return new FileListing(alias, format, this::locate);
  }

  /** A path or a URL, as the project's settings reach it. */
  public Location locate(String path) {
    return Location.parse(path, base, fileSystemSettings);
  }

  private OpenSource openPath(
      String alias, String path, SourceOptions options, SourceWatcher.WholeFiles whole)
      throws IOException {
    FileListing listing = listing(alias, options.format());
    Optional<Location.Entry> named = listing.find(path);
    if (named.isPresent()
        && (options.format() == FileFormat.DELTA || FileListing.isDeltaTable(named.get()))) {
      return table(alias, named.get().location(), options);
    }
    List<ListedFile> files =
        named.isPresent() ? listing.filesOf(named.get()) : listing.matching(path);
    if (options.version() != null || options.format() == FileFormat.DELTA) {
      throw new SourceException(
          alias, path + " is not a Delta table, which its options 'version' or 'format' ask for.");
    }
    return new ListedFiles(alias, secrets.mask(path), whole.among(alias, options, files), options);
  }

  private static OpenSource table(String alias, Location folder, SourceOptions options) {
    TableVersion latest =
        DeltaTables.latest(folder)
            .orElseThrow(
                () -> new SourceException(alias, folder + " holds no commit of a Delta table."));
    Long wanted = options.version();
    TableVersion version =
        wanted == null || wanted == latest.version()
            ? latest
            : Optional.of(wanted)
                .filter(number -> number < latest.version())
                .flatMap(latest::at)
                .orElseThrow(
                    () ->
                        new SourceException(
                            alias,
                            "the log of "
                                + folder
                                + " has no version "
                                + wanted
                                + ". The latest is "
                                + latest.version()
                                + "."));
    if (options.fileColumn() != null) {
      throw new SourceException(
          alias,
          folder
              + " is a Delta table, whose rows move between files. Remove the option 'fileColumn'.");
    }
    for (Field declared : options.schema().fields()) {
      int column = version.schema().indexOf(declared.name());
      if (column < 0 || !version.schema().type(column).equals(declared.type())) {
        throw new SourceException(
            alias,
            "the Delta table "
                + folder
                + " has no column '"
                + declared.name()
                + "' of type "
                + declared.type()
                + ". Remove it from the option 'schema', and cast in a transform.");
      }
    }
    return new OpenSource.Table(alias, version);
  }
}
