package dev.millrace.runtime.sink;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.spi.Source;
import java.util.OptionalLong;

/** A file or a table. Its readers see all of a delivery or none, and so does {@link #look}. */
public interface Target {
  /** Tells two sinks that write to one place. */
  String identity();

  /** Changes nothing. */
  Holding look();

  /** Replaces what {@link #look} found by these rows, and returns their number. */
  long replace(Holding found, Source rows, Receipt receipt);

  /**
   * Applies changes to the delivery that {@link #look} found, and returns their number. Each is a
   * row of the receipt's schema, followed by the name of its {@link RowChange}.
   *
   * @return empty, with nothing changed, if they do not fit the rows that are there
   */
  default OptionalLong apply(Holding found, BatchReader changes, Receipt receipt) {
    return OptionalLong.empty();
  }
}
