package dev.millrace.sql;

import dev.millrace.api.MillraceException;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformDefinition;
import dev.millrace.sql.statement.SqlFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The transforms in {@code .sql} files. Mistakes in them are left for planning to report. */
public final class SqlFiles {
  /** The pipeline of the files that belong to no Java pipeline. */
  private static final String OWN_PIPELINE = "sql";

  private static final String BYTE_ORDER_MARK = "\uFEFF";

  /** {@code folders} are the names of those that the file lies in, the nearest first. */
  private record File(List<String> folders, List<TransformDefinition> transforms) {}

  private final List<File> files;

  private SqlFiles(List<File> files) {
    this.files = files;
  }

  /** Reads these files, and all {@code .sql} files below these folders but for hidden ones. */
  public static SqlFiles read(List<Path> places) {
    Map<Path, File> files = new LinkedHashMap<>();
    for (Path place : places) {
      try (Stream<Path> below = Files.walk(place, FileVisitOption.FOLLOW_LINKS)) {
        for (Path file : below.filter(SqlFiles::isSql).sorted().toList()) {
          List<String> folders = new ArrayList<>();
          place.relativize(file).forEach(part -> folders.add(0, part.toString()));
          if (folders.stream().noneMatch(part -> part.startsWith("."))) {
            files.put(
                file.toAbsolutePath().normalize(),
                new File(folders, SqlFile.read(String.valueOf(file.getFileName()), text(file))));
          }
        }
      } catch (IOException | UncheckedIOException e) {
        throw new MillraceException("Cannot read " + place + ": " + e, e);
      }
    }
    return new SqlFiles(List.copyOf(files.values()));
  }

  public SqlFiles plus(SqlFiles other) {
    return new SqlFiles(Stream.concat(files.stream(), other.files.stream()).toList());
  }

  public boolean isEmpty() {
    return files.stream().allMatch(file -> file.transforms().isEmpty());
  }

  /**
   * The pipelines of the annotated classes, if any, together with these transforms. A file joins
   * the only pipeline, or else the one that its folder is named after, or else the pipeline {@code
   * sql}.
   */
  public List<PipelineDefinition> pipelines(Class<?>... annotated) {
    Map<String, PipelineDefinition.Builder> pipelines = new LinkedHashMap<>();
    for (PipelineDefinition java : PipelineDefinition.declaredBy(annotated)) {
      pipelines.computeIfAbsent(java.name(), PipelineDefinition::builder).add(java);
    }
    List<String> names = List.copyOf(pipelines.keySet());
    for (File file : files) {
      String name =
          names.size() == 1
              ? names.get(0)
              : file.folders().stream().filter(names::contains).findFirst().orElse(OWN_PIPELINE);
      file.transforms()
          .forEach(
              transform ->
                  pipelines.computeIfAbsent(name, PipelineDefinition::builder).add(transform));
    }
    return pipelines.values().stream().map(PipelineDefinition.Builder::build).toList();
  }

  private static boolean isSql(Path path) {
    return path.toString().endsWith(SqlFile.ENDING) && Files.isRegularFile(path);
  }

  private static String text(Path file) throws IOException {
    try {
      String text = Files.readString(file);
      return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw new MillraceException(file + " is not UTF-8 text. Save it as UTF-8.", e);
    }
  }
}
