package dev.millrace.api.spi;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads splits one after another. */
final class SplitsReader implements BatchReader {
  private final Iterator<Split> remaining;
  private @Nullable BatchReader current;

  SplitsReader(List<Split> splits) {
    this.remaining = splits.iterator();
  }

  @Override
  public @Nullable Batch next() {
    while (current != null || remaining.hasNext()) {
      if (current == null) {
        current = remaining.next().open();
      }
      Batch batch = current.next();
      if (batch != null) {
        return batch;
      }
      close();
    }
    return null;
  }

  @Override
  public void close() {
    if (current != null) {
      current.close();
      current = null;
    }
  }
}
