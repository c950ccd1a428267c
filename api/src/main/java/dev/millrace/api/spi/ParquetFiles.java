package dev.millrace.api.spi;

import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source as plain Parquet files. Partition columns are in the source's schema but not in the
 * files, and a column that a file lacks is null.
 */
public record ParquetFiles(List<String> partitionColumns, List<Entry> files) {
  public ParquetFiles {
    partitionColumns = List.copyOf(partitionColumns);
    files = List.copyOf(files);
  }

  /** One file, with a Java value for each partition column. */
  public record Entry(URI location, long size, List<@Nullable Object> partitionValues) {}
}
