package dev.millrace.engine.local.filter;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.PendingBatch;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.KeyFilter;
import dev.millrace.api.optimize.KeySieve;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.Split;
import dev.millrace.engine.local.expression.Kernels;
import dev.millrace.engine.local.expression.Selector;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.term.Projection;
import dev.millrace.engine.local.vector.Spare;
import dev.millrace.engine.local.vector.Vectors;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/**
 * Applies key filters and a condition, and then computes terms, taking each value as late as it
 * can.
 */
public final class Filtering {
  /** Conjuncts that need no other columns than the first of them does. */
  private static final class Stage {
    final int[] columns;
    final Selector condition;

    Stage(int[] columns, Selector condition) {
      this.columns = columns;
      this.condition = condition;
    }
  }

  private final List<KeyFilter> filters;
  private final List<Stage> stages = new ArrayList<>();
  private final int[] read;
  private final Projection outputs;
  private final Schema schema;

  public Filtering(List<KeyFilter> filters, Term condition, List<Term> outputs) {
    this.filters = filters;
    BitSet used = Terms.columns(outputs);
    this.read = used.stream().toArray();
    this.outputs = new Projection(outputs.stream().map(Terms.onto(used)).toList());
    this.schema = Projection.schemaOf(outputs);
    List<Term> conjuncts = Terms.conjuncts(condition);
    for (int from = 0, to = 0; from < conjuncts.size(); from = to) {
      BitSet columns = conjuncts.get(from).columns();
      while (to < conjuncts.size() && Terms.readsOnly(conjuncts.get(to), columns)) {
        to++;
      }
      stages.add(
          new Stage(
              columns.stream().toArray(),
              Kernels.selector(Terms.onto(columns).apply(Terms.and(conjuncts.subList(from, to))))));
    }
  }

  public Flow apply(Flow input) {
    return input.map(
        () -> {
          Step step = new Step();
          return batch -> step.apply(PendingBatch.of(batch));
        });
  }

  /**
   * The few rows that pass of each batch are put together, as later steps cost time for each batch.
   */
  public BatchReader open(Split split) {
    BatchReader rows = split.open(new Step());
    return filters.isEmpty() && stages.isEmpty() ? rows : new FullBatches(rows, schema);
  }

  private final class Step implements Function<PendingBatch, Batch> {
    private final KeySieve sieve = new KeySieve(filters);
    private final Spare spareRows = new Spare();
    private final Spare spareChosen = new Spare();

    @Override
    public Batch apply(PendingBatch batch) {
      int[] rows = Vectors.range(0, batch.rows(), spareRows.ints(batch.rows()));
      int count = sieve.retain(batch, rows);
      for (int i = 0; i < stages.size() && count > 0; i++) {
        count = select(stages.get(i), batch, rows, count);
      }
      return count == 0 ? new Batch(0, List.of()) : outputs.apply(batch.take(read, rows, count));
    }

    private int select(Stage stage, PendingBatch batch, int[] rows, int count) {
      Batch tested = batch.take(stage.columns, rows, count);
      if (count == batch.rows()) {
        return stage.condition.select(tested, rows);
      }
      int[] chosen = spareChosen.ints(count);
      int kept = stage.condition.select(tested, chosen);
      for (int i = 0; i < kept; i++) {
        rows[i] = rows[chosen[i]];
      }
      return kept;
    }
  }
}
