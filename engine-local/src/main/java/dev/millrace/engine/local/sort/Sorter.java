package dev.millrace.engine.local.sort;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.expression.Kernels;
import dev.millrace.engine.local.expression.Selector;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.spill.Holdings;
import dev.millrace.engine.local.spill.KeptRows;
import dev.millrace.engine.local.term.Projection;
import dev.millrace.engine.local.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Plan.Sort}. Rows that tie keep the order in which they came. */
public final class Sorter {
  private final Plan.Sort sort;
  private final Workers workers;
  private final List<Term> terms;
  private final Projection keys;

  public Sorter(Plan.Sort sort, Workers workers) {
    this.sort = sort;
    this.workers = workers;
    this.terms = sort.keys().stream().map(SortKey::term).toList();
    this.keys = new Projection(terms);
  }

  /** The columns {@code outputs} of all rows. */
  public Flow all(Supplier<Flow> input, List<Integer> outputs, Holdings holdings) {
    KeptRows rows = holdings.hold(sort.schema(), input);
    return rows.isSpilled()
        ? new SpilledSort(sort, outputs, holdings).sorted(rows).bundled(workers)
        : inMemory(rows.flow().bundled(workers), outputs);
  }

  Flow inMemory(Flow input, List<Integer> outputs) {
    HeldRows rows = new HeldRows(input, terms, Terms.columnsAt(sort.schema(), outputs), workers);
    Order order = order(rows.size(), rows.keys());
    return Flow.ofRanges(rows.size(), outputs.size(), (from, to) -> rows.take(order, from, to))
        .bundled(workers);
  }

  /** The first {@code count} rows, found without holding all the others. */
  public Flow first(Flow input, int count) {
    List<Batch> leaders = new ArrayList<>();
    input.feed(workers, () -> new Leaders(count)).forEach(lane -> leaders.addAll(lane.candidates));
    return leaders.isEmpty() ? Flow.EMPTY : Flow.of(List.of(first(leaders, count)));
  }

  private Batch first(List<Batch> batches, int count) {
    Batch rows = workers.concatenate(sort.schema(), batches);
    Order order = order(rows.rows(), keys.apply(rows).columns());
    return rows.take(order.rows(), Math.min(count, rows.rows()));
  }

  private Order order(int rows, List<Vector> values) {
    return new SortCodes(rows, workers).then(sort.keys(), values).order();
  }

  /** The rows seen so far that may be among the first. */
  private final class Leaders implements Consumer<Batch> {
    private final int count;
    private final List<Batch> candidates = new ArrayList<>();
    private long held;
    private @Nullable Selector contenders;

    Leaders(int count) {
      this.count = count;
    }

    @Override
    public void accept(Batch batch) {
      Batch kept = batch;
      if (contenders != null) {
        int[] rows = new int[batch.rows()];
        kept = batch.take(rows, contenders.select(batch, rows));
      }
      if (kept.rows() > 0) {
        candidates.add(kept);
        held += kept.rows();
      }
      if (held >= 2L * count + Vectors.BATCH_ROWS) {
        Batch best = first(candidates, count);
        candidates.clear();
        candidates.add(best);
        held = count;
        contenders = notBehind(Vectors.slice(best, count - 1, count));
      }
    }

    /** Passes at least the rows whose first key does not come after that of {@code last}. */
    private @Nullable Selector notBehind(Batch last) {
      SortKey key = sort.keys().get(0);
      Object bound = keys.apply(last).column(0).get(0);
      if (bound == null) {
        return key.nullsFirst()
            ? Kernels.selector(Terms.condition(ScalarFunction.IS_NULL, key.term()))
            : null;
      }
      Term ahead =
          Terms.condition(
              key.ascending() ? ScalarFunction.LE : ScalarFunction.GE,
              key.term(),
              new Term.Literal(bound, key.term().type()));
      return Kernels.selector(
          key.nullsFirst()
              ? Terms.or(List.of(ahead, Terms.condition(ScalarFunction.IS_NULL, key.term())))
              : ahead);
    }
  }
}
