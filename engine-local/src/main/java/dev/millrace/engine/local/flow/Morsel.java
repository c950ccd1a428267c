package dev.millrace.engine.local.flow;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A share of a flow's rows that one thread reads.
 *
 * @param weight roughly the bytes behind it, for sharing out work
 */
public record Morsel(long weight, Supplier<BatchReader> opener) {
  /** Reads to the end, leaving out empty batches. */
  void forEach(Consumer<Batch> consumer) {
    try (BatchReader reader = opener.get()) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        if (batch.rows() > 0) {
          consumer.accept(batch);
        }
      }
    }
  }
}
