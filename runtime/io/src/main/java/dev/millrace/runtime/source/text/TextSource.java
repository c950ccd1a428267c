package dev.millrace.runtime.source.text;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import dev.millrace.runtime.source.column.Column;
import dev.millrace.runtime.source.column.ColumnNames;
import dev.millrace.runtime.source.column.DecidedSource;
import dev.millrace.runtime.source.column.Evidence;
import dev.millrace.runtime.source.column.Inference;
import dev.millrace.runtime.source.column.PathColumns;
import dev.millrace.runtime.source.file.InParallel;
import dev.millrace.runtime.source.file.ListedFile;
import dev.millrace.runtime.source.file.TextFile;
import dev.millrace.runtime.source.option.SourceOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** CSV and JSON files, under one decision about their columns. */
public final class TextSource implements Source {
  /** A source up to this size is examined whole, so none of its values can be a misfit. */
  private static final long EXAMINED_WHOLE = 32 << 20;

  private static final long EXAMINED_OF_LARGE_SOURCE = 4 << 20;
  public static final long EXAMINED_OF_ANY_FILE = 64 << 10;
  private static final long SPLIT_BYTES = 16 << 20;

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

  public static DecidedSource read(
      String alias, List<TextPart> parts, SourceOptions options, List<Column> earlier) {
    List<ListedFile> files = parts.stream().map(TextPart::file).toList();
    List<TextLayout> layouts = parts.stream().map(TextPart::layout).toList();
    long examined =
        layouts.stream()
                    .mapToLong(layout -> layout.file().bytes().unpackedSize(layout.file().size()))
                    .sum()
                <= EXAMINED_WHOLE
            ? EXAMINED_WHOLE
            : Math.max(EXAMINED_OF_ANY_FILE, EXAMINED_OF_LARGE_SOURCE / files.size());
    List<Inference.Sample> samples = InParallel.map(layouts, layout -> layout.examine(examined));
    ColumnNames names = new ColumnNames(alias, earlier);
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
    Inference inference = new Inference(alias, options, samples);
    names.names().forEach(column -> inference.decide(column, names.earlier(column)));
    TextSource source =
        new TextSource(
            alias, PathColumns.withFileColumn(alias, inference.columns(), options), options);
    for (int file = 0; file < files.size(); file++) {
      source.add(files.get(file), layouts.get(file), partitions.get(file), inference, file);
    }
    return new DecidedSource(source, inference.columns());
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

  private static List<Long> rowStarts(TextLayout layout) {
    long size = layout.file().size();
    try {
      return size <= SPLIT_BYTES
          ? List.of()
          : layout.rowStarts(size / (size / SPLIT_BYTES + 1) + 1);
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
    return InParallel.map(parts, part -> splits(part, request.columns())).stream()
        .flatMap(List::stream)
        .toList();
  }

  private List<Split> splits(Part part, List<Integer> wanted) {
    List<TextSplit.Output> outputs =
        wanted.stream()
            .map(
                column ->
                    new TextSplit.Output(
                        schema.type(column), part.columns.get(column), part.constants.get(column)))
            .toList();
    List<Long> ends =
        new ArrayList<>(
            rowStarts.computeIfAbsent(part.layout.file(), file -> rowStarts(part.layout)));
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
