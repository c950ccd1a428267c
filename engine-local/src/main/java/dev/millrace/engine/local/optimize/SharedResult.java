package dev.millrace.engine.local.optimize;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A part of a plan that several others read. It is evaluated once, with the columns that any needs.
 */
final class SharedResult implements Source {
  private final Plan plan;
  private final Function<Plan, Source> evaluator;
  private final BitSet needed = new BitSet();
  private @Nullable Plan pruned;
  private @Nullable Source rows;

  SharedResult(Plan plan, Function<Plan, Source> evaluator) {
    this.plan = plan;
    this.evaluator = evaluator;
  }

  void need(BitSet columns) {
    needed.or(columns);
  }

  /** Called once every reader has said what it needs. */
  void prune() {
    pruned = Pruning.keep(plan, needed);
  }

  Plan pruned() {
    return requireNonNull(pruned);
  }

  @Override
  public String name() {
    return "shared result";
  }

  @Override
  public Schema schema() {
    return plan.schema();
  }

  @Override
  public long estimatedBytes() {
    return rows().estimatedBytes();
  }

  @Override
  public List<Split> splits(ScanRequest request) {
    return rows()
        .splits(
            new ScanRequest(
                request.columns().stream()
                    .map(column -> needed.get(0, column).cardinality())
                    .toList(),
                List.of()));
  }

  private Source rows() {
    if (rows == null) {
      rows = evaluator.apply(pruned());
    }
    return rows;
  }
}
