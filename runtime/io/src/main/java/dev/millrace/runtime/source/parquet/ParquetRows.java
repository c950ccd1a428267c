package dev.millrace.runtime.source.parquet;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import dev.millrace.runtime.source.option.SourceException;
import java.util.List;
import java.util.Map;

/**
 * Runs of Parquet files, one after another.
 *
 * @param problems by position, for the columns that cannot be read
 */
record ParquetRows(List<Source> runs, Map<Integer, String> problems) implements Source {
  @Override
  public String name() {
    return runs.get(0).name();
  }

  @Override
  public Schema schema() {
    return runs.get(0).schema();
  }

  @Override
  public long estimatedBytes() {
    return runs.stream().mapToLong(Source::estimatedBytes).sum();
  }

  @Override
  public List<Split> splits(ScanRequest request) {
    for (int column : request.columns()) {
      if (problems.containsKey(column)) {
        throw new SourceException(
            name(), problems.get(column) + ". Only what uses this column fails.");
      }
    }
    return runs.stream().flatMap(run -> run.splits(request).stream()).toList();
  }
}
