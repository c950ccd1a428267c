package dev.millrace.runtime.source.parquet;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.parquet.FileColumns;
import dev.millrace.runtime.parquet.ParquetSources;
import dev.millrace.runtime.source.column.Column;
import dev.millrace.runtime.source.column.ColumnDecisions;
import dev.millrace.runtime.source.column.ColumnNames;
import dev.millrace.runtime.source.column.DecidedSource;
import dev.millrace.runtime.source.column.Evidence;
import dev.millrace.runtime.source.column.Inference;
import dev.millrace.runtime.source.column.PathColumns;
import dev.millrace.runtime.source.column.Sample;
import dev.millrace.runtime.source.file.InParallel;
import dev.millrace.runtime.source.file.ListedFile;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.storage.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives Parquet files one schema, with the columns of their paths. */
public final class ParquetFolder {
  private ParquetFolder() {}

  public static DecidedSource read(
      String alias, List<ListedFile> files, SourceOptions options, ColumnDecisions earlier) {
    List<FileColumns> footers = InParallel.map(files, file -> footer(alias, file));
    ColumnNames names = new ColumnNames(alias, earlier.columns());
    footers.forEach(file -> names.addFile(file.location().toString(), file.schema().names()));
    Map<String, ParquetColumn> stored = Column.byName();
    for (String name : names.names()) {
      List<FileColumns> having =
          footers.stream().filter(file -> file.schema().contains(name)).toList();
      if (!having.isEmpty()) {
        stored.put(
            name,
            ParquetColumn.of(
                name, having, options.declaredType(name), names.earlier(name), earlier));
      }
    }
    List<Sample> samples = new ArrayList<>();
    for (int index = 0; index < files.size(); index++) {
      ListedFile file = files.get(index);
      refuseHalfStoredPartitions(alias, file, footers.get(index).schema(), stored.keySet());
      Evidence folders = new Evidence();
      names.addAll(PathColumns.examine(file, folders, stored::containsKey, options).keySet());
      samples.add(new Sample(file.entry().location().toString(), folders, false, true));
    }
    names.requireDeclared(options);
    Inference inference = new Inference(alias, options, samples, earlier);
    List<Column> columns = new ArrayList<>();
    Map<String, Evidence> evidence = new HashMap<>(earlier.evidence());
    Map<Integer, String> problems = new HashMap<>();
    for (String name : names.names()) {
      ParquetColumn column = stored.get(name);
      if (column != null) {
        evidence.compute(name, (unused, before) -> column.isEmpty() ? new Evidence() : null);
        problems.compute(columns.size(), (unused, none) -> column.problem());
      }
      columns.add(
          column == null
              ? inference.decide(name, names.earlier(name))
              : Column.of(name, column.type()));
    }
    evidence.putAll(inference.evidence());
    Schema schema = PathColumns.withFileColumn(alias, columns, options);
    List<String> pathColumns =
        PathColumns.withFileColumn(alias, inference.columns(), options).names();
    List<Source> runs = new ArrayList<>();
    for (int from = 0, to = 0; from < files.size(); from = to) {
      List<String> absent = absentIn(footers.get(from), stored);
      Map<Location.Entry, List<@Nullable Object>> constants = new LinkedHashMap<>();
      for (; to < files.size() && absentIn(footers.get(to), stored).equals(absent); to++) {
        List<@Nullable Object> values = constants(alias, files.get(to), to, inference, options);
        absent.forEach(name -> values.add(null));
        constants.put(files.get(to).entry(), values);
      }
      runs.add(
          ParquetSources.read(
              alias,
              schema,
              List.copyOf(constants.keySet()),
              Stream.concat(pathColumns.stream(), absent.stream()).toList(),
              entry -> requireNonNull(constants.get(entry)),
              options.schema()::contains));
    }
    Source source =
        runs.size() == 1 && problems.isEmpty() ? runs.get(0) : new ParquetRows(runs, problems);
    return new DecidedSource(
        source, new ColumnDecisions(columns, evidence, earlier.renamedKeys()), null);
  }

  private static List<String> absentIn(FileColumns file, Map<String, ParquetColumn> stored) {
    return stored.entrySet().stream()
        .filter(column -> column.getValue().absentIn().contains(file))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** A column that some files store is read from the files, and would be null in this one. */
  private static void refuseHalfStoredPartitions(
      String alias, ListedFile file, Schema own, Set<String> stored) {
    file.partitions()
        .forEach(
            (name, value) -> {
              if (stored.contains(name) && !own.contains(name) && value != null) {
                throw new SourceException(
                    alias,
                    file.entry().location()
                        + " has the column '"
                        + name
                        + "' only in its folder's name, while other files store it. Read the two kinds as two sources, with globs.");
              }
            });
  }

  private static FileColumns footer(String alias, ListedFile file) {
    try {
      return new FileColumns(file.entry());
    } catch (MillraceException e) {
      throw new SourceException(alias, String.valueOf(e.getMessage()), e);
    }
  }

  private static List<@Nullable Object> constants(
      String alias, ListedFile file, int index, Inference inference, SourceOptions options) {
    Map<String, @Nullable String> folders = Column.byName();
    folders.putAll(file.partitions());
    List<@Nullable Object> values = new ArrayList<>();
    for (Column shared : inference.columns()) {
      Column own = Objects.requireNonNullElse(inference.columnIn(index, shared.name()), shared);
      values.add(PathColumns.value(alias, file, own, folders.get(shared.name()), options));
    }
    if (options.fileColumn() != null) {
      values.add(file.relativePath());
    }
    return values;
  }
}
