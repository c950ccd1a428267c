package dev.millrace.runtime.sink;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Checks each batch on its way, and lets a cancelled run end a delivery, as JDBC drivers take no
 * notice of an interrupt.
 */
record Interruptible(BatchReader rows, Consumer<Batch> check) implements BatchReader {
  static BatchReader of(BatchReader rows) {
    return new Interruptible(rows, batch -> {});
  }

  @Override
  public @Nullable Batch next() {
    if (Thread.currentThread().isInterrupted()) {
      throw new MillraceException("The run was cancelled.");
    }
    Batch batch = rows.next();
    if (batch != null) {
      check.accept(batch);
    }
    return batch;
  }

  @Override
  public void close() {
    rows.close();
  }
}
