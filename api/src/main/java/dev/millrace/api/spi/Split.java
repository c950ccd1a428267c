package dev.millrace.api.spi;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.PendingBatch;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A piece of a {@link Source}, which can be sent to another process and read there. */
public interface Split extends Serializable {
  /** Batches with the requested columns. */
  BatchReader open();

  /**
   * What {@code step} makes of each batch. A split may then decode only the values that it takes.
   */
  default BatchReader open(Function<PendingBatch, Batch> step) {
    BatchReader batches = open();
    return new BatchReader() {
      @Override
      public @Nullable Batch next() {
        Batch batch = batches.next();
        return batch == null ? null : step.apply(PendingBatch.of(batch));
      }

      @Override
      public void close() {
        batches.close();
      }
    };
  }

  /** Roughly the bytes that reading takes, so that an engine can put small splits together. */
  long estimatedBytes();

  /** Reads splits one after another. */
  static BatchReader read(List<Split> splits) {
    return new SplitsReader(splits);
  }
}
