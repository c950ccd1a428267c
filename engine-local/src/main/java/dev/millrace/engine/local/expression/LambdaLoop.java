package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.Vector;
import dev.millrace.api.batch.VectorBuilder;
import dev.millrace.api.plan.Term;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/**
 * Calls a user's function of one argument. No built-in function passes through this loop, so the
 * JIT compiler can inline the call and leave out each row's list.
 */
record LambdaLoop(Term.Lambda lambda) implements Loop {
  @Override
  public @Nullable Vector apply(Vector[] arguments) {
    if (arguments.length != 1) {
      return null;
    }
    Vector values = arguments[0];
    VectorBuilder result = new VectorBuilder(lambda.type(), values.size());
    for (int row = 0; row < values.size(); row++) {
      result.add(lambda.body().apply(Collections.singletonList(values.get(row))));
    }
    return result.build();
  }
}
