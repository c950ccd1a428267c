package dev.millrace.cli.project;

import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.openlineage.OpenLineageSettings;
import dev.millrace.runtime.sink.SinkSpec;
import dev.millrace.runtime.source.SourceSpec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code millrace.yaml} says. Texts may still hold {@code ${env:NAME}}.
 *
 * @param folder where relative paths start
 * @param pipelines source folders and files, class folders and jars; none means the usual places
 */
public record Configuration(
    Path folder,
    List<String> pipelines,
    List<String> classpath,
    @Nullable String engine,
    @Nullable String warehouse,
    @Nullable String catalog,
    Map<String, SourceSpec> sources,
    Map<String, SinkSpec> sinks,
    Map<String, String> params,
    Map<String, Map<String, String>> engines,
    Map<String, String> filesystem,
    @Nullable OpenLineageSettings openLineage) {

  /** The configuration of a folder that has no file. */
  static Configuration defaults(Path folder) {
    return new Configuration(
        folder, List.of(), List.of(), null, null, null, Map.of(), Map.of(), Map.of(), Map.of(),
        Map.of(), null);
  }

  /** Reads a file, or the one in a folder. */
  public static Configuration at(Path path, Invocation invocation) {
    Optional<Path> file = Files.isDirectory(path) ? fileIn(path) : Optional.of(path);
    if (file.isEmpty() && invocation.profile() != null) {
      throw new UsageException(
          "There is no profile '"
              + invocation.profile()
              + "', as "
              + path
              + " has no millrace.yaml");
    }
    return file.map(found -> ConfigurationFile.read(found, invocation))
        .orElseGet(() -> defaults(path));
  }

  /**
   * A project folder has its own configuration. A source file or a jar takes the nearest one above
   * it, or else the working folder's.
   */
  public static Configuration forTarget(Path target, Path workingFolder, Invocation invocation) {
    if (Files.isDirectory(target)) {
      return at(target, invocation);
    }
    return at(
        Stream.iterate(target.getParent(), Objects::nonNull, Path::getParent)
            .flatMap(folder -> fileIn(folder).stream())
            .findFirst()
            .orElse(workingFolder),
        invocation);
  }

  public Millrace.Builder applyTo(Millrace.Builder builder) {
    builder.baseFolder(folder);
    if (engine != null) {
      builder.engine(engine);
    }
    if (warehouse != null) {
      builder.warehouse(warehouse);
    }
    if (catalog != null) {
      builder.catalog(catalog);
    }
    sources.forEach(builder::source);
    sinks.forEach(builder::sink);
    params.forEach(builder::projectParam);
    engines.forEach(
        (name, settings) ->
            settings.forEach((key, value) -> builder.engineSetting(name, key, value)));
    filesystem.forEach(builder::fileSystemSetting);
    if (openLineage != null) {
      builder.listenerFrom(openLineage);
    }
    return builder;
  }

  /** The files that could hold the settings of a target, or that {@code --config} could mean. */
  public static List<Path> possibleFiles(Path path, Path workingFolder) {
    if (Files.isDirectory(path)) {
      return filesIn(path).toList();
    }
    Stream<Path> folders =
        Stream.concat(
            Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent),
            Stream.of(workingFolder));
    return Stream.concat(
            Stream.of(path), folders.flatMap(Configuration::filesIn).filter(Files::exists))
        .toList();
  }

  private static Optional<Path> fileIn(Path folder) {
    return filesIn(folder).filter(Files::exists).findFirst();
  }

  private static Stream<Path> filesIn(Path folder) {
    return Stream.of("millrace.yaml", "millrace.yml").map(folder::resolve);
  }
}
