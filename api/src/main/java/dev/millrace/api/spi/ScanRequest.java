package dev.millrace.api.spi;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Term;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What an engine needs of a source.
 *
 * @param columns positions in the source's schema, in the order wanted; with none, batches only
 *     count rows
 * @param filters conditions over the source's whole schema. The source may leave out rows that fail
 *     one, and the engine still applies them
 */
public record ScanRequest(List<Integer> columns, List<Term> filters) {
  public ScanRequest {
    columns = List.copyOf(columns);
    filters = List.copyOf(filters);
  }

  public static ScanRequest all(Schema schema) {
    return new ScanRequest(IntStream.range(0, schema.size()).boxed().toList(), List.of());
  }
}
