package dev.millrace.api.spi;

import dev.millrace.api.batch.BatchReader;
import java.io.Serializable;
import java.util.List;

/** A piece of a {@link Source}, which can be sent to another process and read there. */
public interface Split extends Serializable {
  /** Batches with the requested columns. */
  BatchReader open();

  /** Roughly the bytes that reading takes, so that an engine can put small splits together. */
  long estimatedBytes();

  /** Reads splits one after another. */
  static BatchReader read(List<Split> splits) {
    return new SplitsReader(splits);
  }
}
