package dev.millrace.engine.local.filter;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.expression.Kernels;
import dev.millrace.engine.local.expression.Selector;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.term.Projection;
import dev.millrace.engine.local.vector.Spare;
import dev.millrace.engine.local.vector.Vectors;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies key filters and a condition, and then computes terms, copying each kept value once. */
public final class Filtering {
  /** A key filter that lets most of this many rows through is not worth its time. */
  private static final int TRIAL_ROWS = 16_384;

  private final List<KeyFilter> filters;
  private final @Nullable Selector condition;
  private final List<Integer> tested;
  private final Projection outputs;

  public Filtering(List<KeyFilter> filters, Term condition, List<Term> outputs) {
    BitSet used = condition.columns();
    this.filters = filters;
    this.condition =
        condition.equals(Terms.TRUE) ? null : Kernels.selector(Terms.onto(used).apply(condition));
    this.tested = used.stream().boxed().toList();
    this.outputs = new Projection(outputs);
  }

  public Flow apply(Flow input) {
    return filters.isEmpty() && condition == null
        ? input.map(() -> outputs::apply)
        : input.map(Step::new);
  }

  private final class Step implements UnaryOperator<Batch> {
    private final long[] offered = new long[filters.size()];
    private final long[] passed = new long[filters.size()];
    private final Spare spare = new Spare();

    @Override
    public Batch apply(Batch batch) {
      int[] rows = spare.ints(batch.rows());
      if (!filters.isEmpty()) {
        Vectors.range(0, batch.rows(), rows);
      }
      int count = batch.rows();
      for (int i = 0; i < offered.length; i++) {
        if (offered[i] < TRIAL_ROWS || passed[i] < offered[i] * 0.8) {
          offered[i] += count;
          count = filters.get(i).keys().retain(batch.column(filters.get(i).column()), rows, count);
          passed[i] += count;
        }
      }
      if (condition != null && count > 0) {
        count = select(condition, batch.select(tested), rows, count);
      }
      return count == 0 ? new Batch(0, List.of()) : outputs.apply(batch, rows, count);
    }

    private int select(Selector selector, Batch batch, int[] rows, int count) {
      if (count == batch.rows()) {
        return selector.select(batch, rows);
      }
      int[] chosen = new int[count];
      int kept = selector.select(batch.take(rows, count), chosen);
      for (int i = 0; i < kept; i++) {
        rows[i] = rows[chosen[i]];
      }
      return kept;
    }
  }
}
