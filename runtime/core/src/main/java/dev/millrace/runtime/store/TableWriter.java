package dev.millrace.runtime.store;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.StagedWrite;
import java.util.List;
import java.util.Map;

/** Writes one table. The methods mean what their namesakes in {@link Materializer} do. */
public interface TableWriter {
  StagedWrite stage(
      Plan rows, long expectedVersion, List<String> partitionBy, boolean replacesSchema);

  long amend(long expectedVersion, List<DataFile> remove, Map<String, String> properties);

  long restore(long expectedVersion, long toVersion);
}
