package dev.millrace.engine.local.flow;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads readers one after another, opening each when its turn comes. It gives no empty batch. */
abstract class ChainReader implements BatchReader {
  private @Nullable BatchReader current;

  static BatchReader of(List<Morsel> morsels) {
    Iterator<Morsel> remaining = morsels.iterator();
    return new ChainReader() {
      @Override
      @Nullable BatchReader nextReader() {
        return remaining.hasNext() ? remaining.next().opener().get() : null;
      }
    };
  }

  /** The batches that {@code expansion} makes of each batch of {@code input}. */
  static BatchReader expanding(BatchReader input, Function<Batch, BatchReader> expansion) {
    return new ChainReader() {
      @Override
      @Nullable BatchReader nextReader() {
        Batch batch = input.next();
        if (batch == null) {
          return null;
        }
        return batch.rows() == 0 ? BatchReader.of(List.of()) : expansion.apply(batch);
      }

      @Override
      public void close() {
        try (input) {
          super.close();
        }
      }
    };
  }

  abstract @Nullable BatchReader nextReader();

  @Override
  public final @Nullable Batch next() {
    while (true) {
      Cancellation.check();
      BatchReader reader = current == null ? nextReader() : current;
      if (reader == null) {
        return null;
      }
      current = reader;
      Batch batch = reader.next();
      if (batch == null) {
        current = null;
        reader.close();
      } else if (batch.rows() > 0) {
        return batch;
      }
    }
  }

  @Override
  public void close() {
    BatchReader open = current;
    current = null;
    if (open != null) {
      open.close();
    }
  }
}
