package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.batch.VectorBuilder;
import dev.millrace.api.plan.Term;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Calls a user's function for each row. In a loop of its own, which no built-in function passes
 * through, the JIT compiler can inline the call.
 */
record LambdaApplication(Term.Lambda lambda, List<Kernel> arguments) implements Kernel {
  @Override
  public Vector evaluate(Batch batch) {
    Vector[] vectors = Application.evaluateAll(arguments, batch);
    VectorBuilder result = new VectorBuilder(lambda.type(), batch.rows());
    if (vectors.length == 1) {
      applyToEach(vectors[0], result);
    } else {
      applyToRows(vectors, batch.rows(), result);
    }
    return result.build();
  }

  /** A list that is made anew for each row is one that the compiler can leave out. */
  private void applyToEach(Vector values, VectorBuilder result) {
    for (int row = 0; row < values.size(); row++) {
      result.add(lambda.body().apply(Collections.singletonList(values.get(row))));
    }
  }

  private void applyToRows(Vector[] vectors, int rows, VectorBuilder result) {
    @Nullable Object[] values = new Object[vectors.length];
    List<@Nullable Object> lent = Arrays.asList(values);
    for (int row = 0; row < rows; row++) {
      for (int position = 0; position < values.length; position++) {
        values[position] = vectors[position].get(row);
      }
      result.add(lambda.body().apply(lent));
    }
  }
}
