package dev.millrace.cli.project;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.sql.SqlFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user's code: where its pipelines, libraries and engines are, and the loader of them all. */
public final class Project {
  private static final String SOURCES = "src/main/java";
  private static final String SQL_SOURCES = "src/main/sql";
  private static final String SQL_IN_JAR = "META-INF/millrace/sql";
  private static final String RESOURCES = "src/main/resources";
  private static final String DEPENDENCIES = "target/dependency";

  private static final Pattern CODE = Pattern.compile("(?s).*\\.(java|sql|class|jar)");

  private final Configuration configuration;
  private final Path cache;
  private final List<Path> libraries = new ArrayList<>();
  private final List<Path> engines = new ArrayList<>();
  private final List<Path> ownJars = new ArrayList<>();

  /** Loaded code. The entries are the user's jars and class folders, without engines. */
  public record Code(
      ClassLoader loader, List<Path> entries, List<Class<?>> pipelines, SqlFiles sql) {
    /** The pipelines, with new objects of the annotated classes. */
    public List<PipelineDefinition> declare() {
      return sql.pipelines(pipelines.toArray(Class<?>[]::new));
    }

    /** Whether a run could leave something in the pipelines' classes for the next one. */
    public boolean hasStaticState() {
      return Stream.concat(
              entries.stream().filter(Files::isDirectory),
              pipelines.stream().map(ClassPaths::homeOf))
          .distinct()
          .anyMatch(StaticFields::areIn);
    }
  }

  /** Compiled sources are kept in {@code cache}. */
  public Project(Configuration configuration, Path cache, Consumer<String> warn) {
    this.configuration = configuration;
    this.cache = cache;
    for (Path entry : resolve(configuration.classpath())) {
      if (Files.exists(entry)) {
        addLibrary(entry);
      } else {
        warn.accept("the classpath entry " + entry + " does not exist");
      }
    }
    resolve(List.of(RESOURCES, DEPENDENCIES)).stream()
        .filter(Files::exists)
        .forEach(this::addLibrary);
  }

  public Configuration configuration() {
    return configuration;
  }

  /** Adds a jar, a folder of jars, or a folder of classes and resources. */
  public void addLibrary(Path entry) {
    List<Path> jars = ClassPaths.jars(existing(entry, "class path entry"));
    if (Files.isDirectory(entry)
        && ClassPaths.filesBelow(entry, Integer.MAX_VALUE, "").size() > jars.size()) {
      libraries.add(entry);
    }
    // Maven copies Millrace's own libraries along with the user's.
    Path own = ClassPaths.homeOf(Project.class);
    jars.stream()
        .filter(
            jar ->
                !Files.exists(own.resolveSibling(String.valueOf(jar.getFileName())))
                    || jar.equals(entry))
        .forEach(libraries::add);
  }

  /** Adds an engine's jar, a folder of jars, or a folder of classes. */
  public void addEngines(Path entry) {
    engines.addAll(ClassPaths.jars(existing(entry, "engine path")));
    if (Files.isDirectory(entry.resolve("META-INF"))) {
      engines.add(entry);
    }
  }

  /** Adds the engines of the installation that this process runs from. */
  public void addInstallation(Path home) {
    for (File jar : requireNonNull(home.resolve("lib").toFile().listFiles())) {
      if (jar.getName().startsWith("millrace-")) {
        ownJars.add(jar.toPath());
      }
    }
    if (Files.isDirectory(home.resolve("engines"))) {
      addEngines(home.resolve("engines"));
    }
  }

  /** Libraries and engines alone, for commands that run no pipeline. */
  public Code loadLibraries() {
    return load(List.of(), null, Set.of(), SqlFiles.read(List.of()));
  }

  /** Compiles and loads the pipelines of a project folder, a source file or a jar. */
  public Code load(Path target) {
    List<Path> sources = new ArrayList<>();
    List<Path> compiled = new ArrayList<>();
    List<Path> queries = new ArrayList<>();
    for (Path place : placesOfPipelines(target)) {
      if (Files.isDirectory(existing(place, "pipeline path"))) {
        List<Path> found = ClassPaths.filesBelow(place, Integer.MAX_VALUE, ".java");
        sources.addAll(found);
        // Beside classes, a .sql file is a resource of theirs.
        boolean isClassFolder =
            found.isEmpty() && !ClassPaths.filesBelow(place, Integer.MAX_VALUE, ".class").isEmpty();
        Stream.of(isClassFolder ? place.resolve(SQL_IN_JAR) : place)
            .filter(Files::exists)
            .forEach(queries::add);
        if (found.isEmpty()) {
          compiled.add(place);
          compiled.addAll(ClassPaths.jars(place));
        }
      } else if (place.toString().endsWith(".java")) {
        sources.add(place);
      } else if (place.toString().endsWith(".sql")) {
        queries.add(place);
      } else if (place.toString().endsWith(".jar")) {
        compiled.add(place);
      } else {
        throw new UsageException(place + " is not a folder, a .java or .sql file, or a jar");
      }
    }
    sources.removeIf(file -> file.endsWith("module-info.java"));
    Path compiledSources = null;
    if (!sources.isEmpty()) {
      compiledSources =
          CompiledSources.of(sources, concat(compiled, concat(libraries, engines)), cache);
      compiled.add(0, compiledSources);
    }
    Set<String> names = new LinkedHashSet<>();
    compiled.forEach(entry -> names.addAll(PipelineScanner.scan(entry)));
    SqlFiles sql = readSql(queries, compiled);
    if (names.isEmpty() && sql.isEmpty()) {
      throw new UsageException(
          "There is no pipeline in "
              + target
              + ". Mark a class with @Pipeline, name its folder under 'pipelines'"
              + " in millrace.yaml, write a .sql file, or start a project with 'millrace init DIR'.");
    }
    return load(compiled, compiledSources, names, sql);
  }

  /** The files that {@link #load} would read, and the places that it would miss. */
  public List<Path> files(Path target) {
    List<Path> files = new ArrayList<>();
    for (Path place : placesOfPipelines(target)) {
      filesAt(place)
          .filter(file -> file.equals(place) || CODE.matcher(file.toString()).matches())
          .forEach(files::add);
    }
    concat(libraries, engines).stream().flatMap(Project::filesAt).forEach(files::add);
    return files;
  }

  private static Stream<Path> filesAt(Path place) {
    return Files.isDirectory(place)
        ? ClassPaths.filesBelow(place, Integer.MAX_VALUE, "").stream()
        : Stream.of(place);
  }

  /** The SQL files at these places, and those that the jars among {@code compiled} hold. */
  private static SqlFiles readSql(List<Path> places, List<Path> compiled) {
    try {
      SqlFiles sql = SqlFiles.read(places);
      for (Path jar : compiled.stream().filter(Files::isRegularFile).toList()) {
        try (FileSystem entries = FileSystems.newFileSystem(jar)) {
          sql =
              sql.plus(
                  SqlFiles.read(
                      Stream.of(entries.getPath(SQL_IN_JAR)).filter(Files::exists).toList()));
        }
      }
      return sql;
    } catch (IOException | MillraceException e) {
      throw new UsageException(String.valueOf(e.getMessage()), e);
    }
  }

  private List<Path> placesOfPipelines(Path target) {
    if (!Files.isDirectory(target)) {
      return List.of(target);
    }
    if (!configuration.pipelines().isEmpty()) {
      return resolve(configuration.pipelines());
    }
    List<Path> java =
        Files.isDirectory(target.resolve(SOURCES))
            ? List.of(target.resolve(SOURCES))
            : ClassPaths.filesBelow(target, 1, ".java");
    if (Files.isDirectory(target.resolve(SQL_SOURCES))) {
      return concat(java, List.of(target.resolve(SQL_SOURCES)));
    }
    return Files.isDirectory(target.resolve(SOURCES))
        ? java
        : concat(java, ClassPaths.filesBelow(target, 1, ".sql"));
  }

  private Code load(
      List<Path> compiled, @Nullable Path compiledSources, Set<String> pipelines, SqlFiles sql) {
    List<Path> entries = concat(compiled, libraries);
    ClassLoader loader = new ProjectLoader(concat(entries, engines), compiledSources, ownJars);
    List<Class<?>> classes = new ArrayList<>();
    for (String name : pipelines) {
      try {
        classes.add(Class.forName(name, false, loader));
      } catch (ClassNotFoundException | LinkageError e) {
        throw new UsageException("Cannot load the pipeline " + name + ": " + e, e);
      }
    }
    return new Code(loader, entries, classes, sql);
  }

  private List<Path> resolve(List<String> paths) {
    return paths.stream().map(path -> configuration.folder().resolve(path).normalize()).toList();
  }

  private static Path existing(Path path, String what) {
    if (!Files.exists(path)) {
      throw new UsageException("The " + what + " " + path + " does not exist");
    }
    return path;
  }

  private static List<Path> concat(List<Path> first, List<Path> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }
}
