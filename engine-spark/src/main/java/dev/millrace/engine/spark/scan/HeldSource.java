package dev.millrace.engine.spark.scan;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.jspecify.annotations.Nullable;

/**
 * Rows that only Spark can read, such as a Hive table's. They are evaluated once, at the first
 * read, as the table may change between two.
 */
public final class HeldSource implements Source {
  private final String name;
  private final Plan.Held lazy;
  private final Engine<?> engine;
  private Plan.@Nullable Held retained;

  public HeldSource(String name, Plan.Held rows, Engine<?> engine) {
    this.name = name;
    this.lazy = rows;
    this.engine = engine;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Schema schema() {
    return lazy.schema();
  }

  @Override
  public long estimatedBytes() {
    return (long)
        Math.min(
            1e15,
            ((Dataset<?>) lazy.frame())
                .queryExecution()
                .optimizedPlan()
                .stats()
                .sizeInBytes()
                .doubleValue());
  }

  /** For another engine, whose rows are all in this process's memory. */
  @Override
  public List<Split> splits(ScanRequest request) {
    return new MemorySource(name, schema(), read().toList()).splits(request);
  }

  @Override
  public BatchReader read() {
    return engine.rows(rows());
  }

  synchronized Plan.Held rows() {
    if (retained == null) {
      retained = (Plan.Held) engine.retain(lazy);
    }
    return retained;
  }
}
