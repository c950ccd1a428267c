package dev.millrace.engine.local.group;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.expression.Kernels;
import dev.millrace.engine.local.expression.Selector;
import dev.millrace.engine.local.term.Projection;
import dev.millrace.engine.local.vector.Vectors;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Evaluates an aggregate's arguments for the rows that its filter lets in. */
public final class CallInput {
  private final Projection arguments;
  private final @Nullable Selector filter;

  public CallInput(AggregateCall call) {
    Term condition = call.filter();
    this.arguments = new Projection(call.arguments());
    this.filter = condition == null ? null : Kernels.selector(condition);
  }

  /**
   * Gives {@code consumer} the arguments of the rows that count, with those rows' entries of {@code
   * labels}.
   */
  public void feed(Batch batch, int[] labels, BiConsumer<int[], Batch> consumer) {
    if (filter == null) {
      consumer.accept(labels, arguments.apply(batch));
      return;
    }
    int[] rows = new int[batch.rows()];
    int count = filter.select(batch, rows);
    if (count > 0) {
      consumer.accept(Vectors.gather(labels, rows, count), arguments.apply(batch, rows, count));
    }
  }
}
