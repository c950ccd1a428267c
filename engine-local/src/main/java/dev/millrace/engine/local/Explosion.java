package dev.millrace.engine.local;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.batch.VectorBuilder;
import dev.millrace.api.plan.Plan;
import dev.millrace.engine.local.expression.Kernel;
import dev.millrace.engine.local.expression.Kernels;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.vector.Vectors;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Plan.Explode}, for the columns {@code outputs} of its result. */
final class Explosion {
  private final Plan.Explode explode;
  private final List<Integer> outputs;
  private final Kernel array;

  Explosion(Plan.Explode explode, List<Integer> outputs) {
    this.explode = explode;
    this.outputs = outputs;
    this.array = Kernels.compile(explode.array());
  }

  Flow apply(Flow input) {
    return input.expand(() -> Elements::new);
  }

  private final class Elements implements BatchReader {
    private final Batch input;
    private final Vector arrays;
    private int row = -1;
    private Iterator<?> remaining = Collections.emptyIterator();

    Elements(Batch input) {
      this.input = input;
      this.arrays = array.evaluate(input);
    }

    @Override
    public @Nullable Batch next() {
      int width = input.columns().size();
      int[] rows = new int[Vectors.BATCH_ROWS];
      VectorBuilder elements = new VectorBuilder(explode.schema().type(width), input.rows());
      while (elements.size() < rows.length && advance()) {
        rows[elements.size()] = row;
        elements.add(remaining.next());
      }
      int count = elements.size();
      return count == 0
          ? null
          : new Batch(
              count,
              outputs.stream()
                  .map(
                      column ->
                          column == width
                              ? elements.build()
                              : Vectors.refer(input.column(column), rows, count))
                  .toList());
    }

    private boolean advance() {
      while (!remaining.hasNext() && row + 1 < input.rows()) {
        row++;
        if (arrays.get(row) instanceof List<?> values && !values.isEmpty()) {
          remaining = values.iterator();
        } else if (explode.outer()) {
          remaining = Collections.singleton(null).iterator();
        }
      }
      return remaining.hasNext();
    }
  }
}
