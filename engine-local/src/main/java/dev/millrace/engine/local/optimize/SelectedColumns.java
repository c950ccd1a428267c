package dev.millrace.engine.local.optimize;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import java.util.List;

/**
 * The columns of a source that a plan reads. Every scan of an optimized plan is of one of these.
 */
public record SelectedColumns(Source source, List<Integer> positions, Schema schema)
    implements Source {
  @Override
  public String name() {
    return source.name();
  }

  @Override
  public long estimatedBytes() {
    return source.estimatedBytes();
  }

  @Override
  public List<Split> splits(ScanRequest request) {
    return source.splits(
        new ScanRequest(
            request.columns().stream().map(positions::get).toList(),
            request.filters().stream().map(filter -> Terms.move(filter, positions::get)).toList()));
  }
}
