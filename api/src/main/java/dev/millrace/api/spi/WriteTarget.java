package dev.millrace.api.spi;

import java.net.URI;
import java.util.List;

/**
 * The table that staged rows are meant for.
 *
 * @param expectedVersion the table's version now, or {@link Materializer#NO_TABLE}
 * @param replacesSchema whether the rows' schema and {@code partitionBy} take the place of the
 *     table's. Otherwise the rows have the table's columns, in its order and of its types, and then
 *     any new ones
 */
public record WriteTarget(
    URI table, long expectedVersion, List<String> partitionBy, boolean replacesSchema) {
  public WriteTarget {
    partitionBy = List.copyOf(partitionBy);
  }
}
