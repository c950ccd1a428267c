package dev.millrace.engine.spark.tune;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.Estimate;
import dev.millrace.api.optimize.Estimator;
import dev.millrace.api.plan.Plan;
import dev.millrace.engine.spark.scan.HeldSource;
import dev.millrace.engine.spark.scan.KeyedSource;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** What is known of the size of leaves: sources, and the frames that the engine has computed. */
public final class Sizes {
  /** Spark's own frames say nothing of their rows until they are computed. */
  private static final Estimate UNKNOWN = new Estimate(1e6, 1e6);

  /** {@code bytes} are those of a file, or of Spark's rows. */
  record Size(Estimate estimate, long bytes) {}

  private final Map<Object, Size> computed = Collections.synchronizedMap(new WeakHashMap<>());

  /** A leaf for rows that have been computed, and that are the same each time they are read. */
  public Plan.Held hold(Dataset<Row> frame, Schema schema, Estimate estimate, long bytes) {
    computed.put(frame, new Size(estimate, bytes));
    return new Plan.Held(frame, schema);
  }

  Optional<Size> of(Plan.Leaf leaf) {
    return leaf instanceof Plan.Scan scan
        ? Optional.of(scan.source())
            .filter(source -> !(source instanceof HeldSource))
            .map(source -> new Size(estimate(leaf), source.estimatedBytes()))
        : Optional.ofNullable(computed.get(((Plan.Held) leaf).frame()));
  }

  public Estimator estimator() {
    return new Estimator(this::estimate);
  }

  private Estimate estimate(Plan.Leaf leaf) {
    if (leaf instanceof Plan.Scan scan) {
      return scan.source() instanceof KeyedSource keyed
          ? keyed.estimate()
          : Estimate.of(scan.source());
    }
    Size size = computed.get(((Plan.Held) leaf).frame());
    return size == null ? UNKNOWN : size.estimate();
  }
}
