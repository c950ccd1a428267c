package dev.millrace.runtime.source.text;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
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
import dev.millrace.runtime.source.file.TextFile;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Text files, under one decision about their columns. */
public final class TextSource implements Source {

  public static final long EXAMINED_OF_ANY_FILE = 64 << 10;
  private static final long SMALLEST_SPLIT = 2 << 20;
  private static final long LARGEST_SPLIT = 16 << 20;
  private static final int WANTED_SPLITS = 16;

  /**
   * One file.
   *
   * @param columns as the file spells each of the source's columns, or null where it has a constant
   */
  private record Part(
      TextLayout layout, List<@Nullable Column> columns, List<@Nullable Object> constants) {}

  private final String name;
  private final Schema schema;
  private final SourceOptions options;
  private final List<Part> parts = new ArrayList<>();
  private final Map<TextFile, List<Long>> rowStarts = new ConcurrentHashMap<>();

  private TextSource(String name, Schema schema, SourceOptions options) {
    this.name = name;
    this.schema = schema;
    this.options = options;
  }

  /** Reads the files that {@code path} stands for. */
  public static DecidedSource read(
      String alias,
      String path,
      List<TextPart> parts,
      SourceOptions options,
      ColumnDecisions earlier) {
    Examination examined = Examination.of(parts, earlier);
    List<ListedFile> files = examined.files();
    List<TextLayout> layouts = examined.found().stream().map(TextFormat.Examined::layout).toList();
    List<Sample> samples = examined.found().stream().map(TextFormat.Examined::sample).toList();
    if (files.isEmpty()
        && earlier.columns().isEmpty()
        && !(options.allowsEmpty() && options.schema().size() > 0)) {
      throw new SourceException(
          alias,
          path
              + " is empty: it has no data files, or only empty ones. To read that as no rows, set the option 'allowEmpty' to true and give the columns in 'schema'.");
    }
    ColumnNames names = new ColumnNames(alias, earlier.columns());
    List<Map<String, @Nullable String>> partitions = new ArrayList<>();
    for (int file = 0; file < files.size(); file++) {
      Evidence columns = samples.get(file).columns();
      if (layouts.get(file).hasOpenColumns()) {
        names.addAll(columns.fieldNames());
      } else {
        names.addFile(samples.get(file).file(), columns.fieldNames());
      }
      partitions.add(PathColumns.examine(files.get(file), columns, columns::hasField, options));
    }
    partitions.forEach(values -> names.addAll(values.keySet()));
    if (layouts.stream().allMatch(TextLayout::hasOpenColumns)) {
      names.addAll(options.schema().names());
    }
    names.requireDeclared(options);
    if (names.names().isEmpty()) {
      throw layouts
          .get(0)
          .file()
          .problem(
              "has no records to take columns from. To read that as no rows, give the columns in the option 'schema'.");
    }
    Inference inference = new Inference(alias, options, samples, earlier);
    names.names().forEach(column -> inference.decide(column, names.earlier(column)));
    TextSource source =
        new TextSource(
            alias, PathColumns.withFileColumn(alias, inference.columns(), options), options);
    for (int file = 0; file < files.size(); file++) {
      source.add(files.get(file), layouts.get(file), partitions.get(file), inference, file);
    }
    ColumnDecisions decisions =
        new ColumnDecisions(inference.columns(), inference.evidence(), examined.renamedKeys());
    if (!options.setsBadRowsAside()) {
      return new DecidedSource(source, decisions, null);
    }
    CheckedRows checked = new CheckedRows(source, files, requireNonNull(options.maxBadShare()));
    return new DecidedSource(checked.good(), decisions, checked.bad());
  }

  private void add(
      ListedFile file,
      TextLayout layout,
      Map<String, @Nullable String> partitions,
      Inference inference,
      int index) {
    Map<String, @Nullable String> folders = Column.byName();
    folders.putAll(partitions);
    List<@Nullable Column> columns = new ArrayList<>();
    List<@Nullable Object> constants = new ArrayList<>();
    for (Column shared : inference.columns()) {
      Column own = inference.columnIn(index, shared.name());
      boolean isFolder = folders.containsKey(shared.name());
      columns.add(isFolder ? null : own == null && layout.hasOpenColumns() ? shared : own);
      constants.add(
          isFolder
              ? PathColumns.value(
                  name, file, requireNonNull(own), folders.get(shared.name()), options)
              : null);
    }
    if (options.fileColumn() != null) {
      columns.add(null);
      constants.add(file.relativePath());
    }
    parts.add(new Part(layout, columns, constants));
  }

  private List<Long> rowStarts(TextLayout layout, long splitBytes) {
    long size = layout.file().size();
    try {
      // After a bad row, only reading on from it tells where the next one starts.
      return size <= splitBytes || options.setsBadRowsAside()
          ? List.of()
          : layout.rowStarts(size / (size / splitBytes + 1) + 1);
    } catch (IOException e) {
      throw layout.file().failure(e);
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long estimatedBytes() {
    return parts.stream()
        .map(part -> part.layout.file())
        .mapToLong(file -> file.bytes().unpackedSize(file.size()))
        .sum();
  }

  @Override
  public List<Split> splits(ScanRequest request) {
    long splitBytes =
        Math.max(SMALLEST_SPLIT, Math.min(LARGEST_SPLIT, estimatedBytes() / WANTED_SPLITS));
    return InParallel.map(parts, part -> splits(part, request.columns(), splitBytes)).stream()
        .flatMap(List::stream)
        .toList();
  }

  private List<Split> splits(Part part, List<Integer> wanted, long splitBytes) {
    List<TextSplit.Output> outputs =
        wanted.stream()
            .map(
                column ->
                    new TextSplit.Output(
                        schema.type(column), part.columns.get(column), part.constants.get(column)))
            .toList();
    List<Long> ends =
        new ArrayList<>(
            rowStarts.computeIfAbsent(
                part.layout.file(), file -> rowStarts(part.layout, splitBytes)));
    ends.add(part.layout.file().size());
    List<Split> splits = new ArrayList<>();
    long from = 0;
    for (long to : ends) {
      splits.add(new TextSplit(part.layout, from, to, schema, outputs, options));
      from = to;
    }
    return splits;
  }
}
