package dev.millrace.api.spi;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Term;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Rows that the runtime has resolved to exact files, a schema and a way to read them. A source
 * never changes, and may be read many times from many threads.
 */
public interface Source {
  /** The alias, for messages. */
  String name();

  Schema schema();

  /** Roughly the bytes that reading everything takes. */
  long estimatedBytes();

  /** The row count or a good guess, where that is cheap to know. */
  default OptionalLong estimatedRows() {
    return OptionalLong.empty();
  }

  /** Pieces that can be read side by side. Read in this order, they give the source's own order. */
  List<Split> splits(ScanRequest request);

  /**
   * Present when an engine's own Parquet reader, matching columns by name, gives the same rows as
   * the splits.
   */
  default Optional<ParquetFiles> parquetFiles() {
    return Optional.empty();
  }

  /** This source, perhaps without files that are known to have no row that passes all filters. */
  default Source narrowed(List<Term> filters) {
    return this;
  }

  /** Every row and column, in order. */
  default BatchReader read() {
    return new SplitsReader(splits(ScanRequest.all(schema())));
  }
}
