package dev.millrace.runtime.maintain;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Evaluator;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.Estimate;
import dev.millrace.api.optimize.Estimator;
import dev.millrace.api.optimize.Optimizer;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Evaluates the plans of one refresh.
 *
 * @param retain computes a plan once and keeps its rows in the engine
 * @param expectsManyRows whether results are likely to be too large to bring here
 */
public record Evaluation(Evaluator evaluator, UnaryOperator<Plan> retain, boolean expectsManyRows) {
  private static final int MOST_ROWS_HERE = 100_000;

  public Evaluation(Evaluator evaluator, UnaryOperator<Plan> retain) {
    this(evaluator, retain, false);
  }

  /** For the plans that follow these changes. */
  Evaluation following(Collection<InputChange> changes) {
    return new Evaluation(
        evaluator,
        retain,
        expectsManyRows
            || changes.stream().anyMatch(change -> change.leastRows() > MOST_ROWS_HERE));
  }

  /**
   * Computes a plan once, for several readers. Few rows come here, where no query is needed to see
   * them.
   */
  Plan retained(Plan plan) {
    if (expectsManyRows && inMemory(plan).isEmpty()) {
      // This costs a small query more, where a failed try to bring them would repeat the large one.
      Plan held = retain.apply(plan);
      return collected(new Plan.Limit(held, 0, MOST_ROWS_HERE + 1), MOST_ROWS_HERE)
          .<Plan>map(Plan.Scan::new)
          .orElse(held);
    }
    return collected(plan, MOST_ROWS_HERE)
        .<Plan>map(Plan.Scan::new)
        .orElseGet(() -> retain.apply(plan));
  }

  /** The plan's rows, unless they are more than {@code most}. */
  Optional<MemorySource> collected(Plan plan, long most) {
    Optional<MemorySource> known = inMemory(plan);
    if (known.isPresent()) {
      return known.filter(rows -> rows.rowCount() <= most);
    }
    List<Batch> batches = new ArrayList<>();
    long rows = 0;
    try (BatchReader reader = evaluator.rows(plan)) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        rows += batch.rows();
        if (rows > most) {
          return Optional.empty();
        }
        batches.add(batch);
      }
    }
    return Optional.of(new MemorySource("rows", plan.schema(), batches));
  }

  boolean hasRows(Plan plan) {
    return inMemory(plan)
        .map(rows -> rows.rowCount() > 0)
        .orElseGet(() -> !evaluator.rows(new Plan.Limit(plan, 0, 1)).toRows().isEmpty());
  }

  static Plan optimized(Plan plan) {
    return Optimizer.optimize(
        plan,
        new Estimator(
            leaf ->
                leaf instanceof Plan.Scan scan ? Estimate.of(scan.source()) : new Estimate(1, 1)));
  }

  static Optional<MemorySource> inMemory(Plan plan) {
    return plan instanceof Plan.Scan scan && scan.source() instanceof MemorySource rows
        ? Optional.of(rows)
        : Optional.empty();
  }

  static boolean isKnownEmpty(Plan plan) {
    return inMemory(plan).filter(rows -> rows.rowCount() == 0).isPresent();
  }

  static Plan noRows(Schema schema) {
    return new Plan.Scan(new MemorySource("no rows", schema, List.of()));
  }
}
