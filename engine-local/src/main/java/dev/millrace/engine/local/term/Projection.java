package dev.millrace.engine.local.term;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.expression.Kernel;
import dev.millrace.engine.local.expression.Kernels;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Terms that are evaluated together. Safe to use from several threads. */
public final class Projection {
  private final List<Integer> inputs;
  private final List<Kernel> kernels;

  public Projection(List<Term> terms) {
    BitSet used = Terms.columns(terms);
    this.inputs = used.stream().boxed().toList();
    this.kernels = terms.stream().map(Terms.onto(used)).map(Kernels::compile).toList();
  }

  /** One column for each term. */
  public Batch apply(Batch batch) {
    return evaluate(batch.select(inputs));
  }

  /**
   * The same for some of the rows, in ascending order. Only columns that a term reads are copied.
   */
  public Batch apply(Batch batch, int[] rows, int count) {
    return count == batch.rows() ? apply(batch) : evaluate(batch.select(inputs).take(rows, count));
  }

  private Batch evaluate(Batch narrowed) {
    List<Vector> columns = new ArrayList<>(kernels.size());
    for (Kernel kernel : kernels) {
      columns.add(kernel.evaluate(narrowed));
    }
    return new Batch(narrowed.rows(), columns);
  }

  /** The columns that terms give, under names that nobody sees. */
  public static Schema schemaOf(List<Term> terms) {
    return new Schema(
        IntStream.range(0, terms.size())
            .mapToObj(column -> new Field("c" + column, terms.get(column).type()))
            .toList());
  }
}
