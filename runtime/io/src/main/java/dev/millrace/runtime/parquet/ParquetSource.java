package dev.millrace.runtime.parquet;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.ParquetFiles;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import dev.millrace.runtime.storage.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.apache.parquet.hadoop.metadata.BlockMetaData;

/** Parquet files as a source, split by row group. A footer is read once, when first needed. */
final class ParquetSource implements Source {
  private static final int SAMPLED_FILES = 16;

  private final String name;
  private final Layout layout;
  private final List<StoredFile> files;
  private final Map<Location, Footer> footers = new ConcurrentHashMap<>();

  ParquetSource(String name, Layout layout, List<StoredFile> files) {
    this.name = name;
    this.layout = layout;
    this.files = List.copyOf(files);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Schema schema() {
    return layout.schema();
  }

  @Override
  public long estimatedBytes() {
    return files.stream().mapToLong(StoredFile::size).sum();
  }

  @Override
  public OptionalLong estimatedRows() {
    if (files.stream().allMatch(file -> file.rows() >= 0)) {
      return OptionalLong.of(files.stream().mapToLong(StoredFile::rows).sum());
    }
    List<StoredFile> sample = files.subList(0, Math.min(SAMPLED_FILES, files.size()));
    double rows = sample.stream().mapToLong(file -> footer(file).rows()).sum();
    double bytes = sample.stream().mapToLong(StoredFile::size).sum();
    return OptionalLong.of(Math.round(rows * (estimatedBytes() / bytes)));
  }

  @Override
  public List<Split> splits(ScanRequest request) {
    return mayMatch(request.filters()).parallelStream()
        .flatMap(file -> splits(file, request).stream())
        .toList();
  }

  @Override
  public Source narrowed(List<Term> filters) {
    List<StoredFile> left = mayMatch(filters);
    return left.size() == files.size() ? this : new ParquetSource(name, layout, left);
  }

  private List<StoredFile> mayMatch(List<Term> filters) {
    return files.parallelStream()
        .filter(file -> Skipping.mayMatch(filters, column -> range(file, column, file.ranges())))
        .toList();
  }

  @Override
  public Optional<ParquetFiles> parquetFiles() {
    boolean plain =
        switch (layout.plainness()) {
          case PLAIN -> true;
          case NOT_PLAIN -> false;
          case BY_FOOTERS ->
              files.parallelStream().allMatch(file -> footer(file).isPlain(layout.fields()));
        };
    if (!plain) {
      return Optional.empty();
    }
    List<ParquetFiles.Entry> entries =
        files.stream()
            .map(
                file ->
                    new ParquetFiles.Entry(file.location().uri(), file.size(), file.constants()))
            .toList();
    return Optional.of(new ParquetFiles(layout.constantColumns(), entries));
  }

  private List<Split> splits(StoredFile file, ScanRequest request) {
    Footer footer = footer(file);
    List<RowGroupSplit.Column> columns = new ArrayList<>();
    for (int column : request.columns()) {
      int constant = layout.constantIndex(column);
      columns.add(
          new RowGroupSplit.Column(
              layout.fields().get(column),
              constant < 0,
              constant < 0 ? null : file.constants().get(constant)));
    }
    List<Split> splits = new ArrayList<>();
    long firstRow = 0;
    for (int index = 0; index < footer.rowGroups().size(); index++) {
      BlockMetaData group = footer.rowGroups().get(index);
      IntFunction<ValueRange> stored =
          column -> ChunkRanges.of(footer, group, layout.fields().get(column));
      if (group.getRowCount() > 0
          && Skipping.mayMatch(request.filters(), column -> range(file, column, stored))) {
        splits.add(new RowGroupSplit(footer, index, firstRow, columns, file.deleted()));
      }
      firstRow += group.getRowCount();
    }
    return splits;
  }

  private ValueRange range(StoredFile file, int column, IntFunction<ValueRange> stored) {
    int constant = layout.constantIndex(column);
    return constant < 0 ? stored.apply(column) : ValueRange.only(file.constants().get(constant));
  }

  private Footer footer(StoredFile file) {
    return footers.computeIfAbsent(file.location(), Footer::read);
  }
}
