package dev.millrace.runtime.source.jdbc;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchFile;
import dev.millrace.api.batch.KeptBatch;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Split;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A database's rows in a temporary file, which goes when they are no longer used. */
final class RowSpool {
  /** A split carries its rows to another process, so few should be sent together. */
  private static final int SENDING_WEIGHT = 16;

  private record Written(KeptBatch batch, long bytesPerColumn) {}

  private final List<Written> batches = new ArrayList<>();
  private @Nullable BatchFile file;

  synchronized void add(Batch batch) {
    if (file == null) {
      file = new BatchFile();
    }
    long before = file.length();
    KeptBatch kept = file.write(batch);
    batches.add(new Written(kept, (file.length() - before) / Math.max(1, batch.columns().size())));
  }

  synchronized long bytes() {
    return file == null ? 0 : file.length();
  }

  synchronized long rows() {
    return batches.stream().mapToLong(written -> written.batch.rows()).sum();
  }

  synchronized List<Split> splits(List<Integer> columns) {
    return batches.stream()
        .map(
            written ->
                MemorySource.split(
                    written.batch,
                    columns,
                    SENDING_WEIGHT * written.bytesPerColumn * columns.size()))
        .toList();
  }
}
