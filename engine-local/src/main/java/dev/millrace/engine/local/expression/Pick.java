package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.vector.Vectors;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A CASE between one column or constant and null, or between two constants, with no rows taken
 * apart.
 */
final class Pick implements Kernel {

  private final Kernel condition;
  private final Kernel value;

  /** The value where the condition fails and then where it holds, if both are constants. */
  private final @Nullable Vector constants;

  Pick(Term.Call call, TermCompiler compiler) {
    List<Term> arguments = call.arguments();
    this.condition = compiler.compile(arguments.get(0));
    this.value = compiler.compile(arguments.get(1));
    this.constants =
        arguments.get(1) instanceof Term.Literal then
                && arguments.get(2) instanceof Term.Literal otherwise
            ? Vector.of(call.type(), Arrays.asList(otherwise.value(), then.value()))
            : null;
  }

  static boolean suits(Term.Call call) {
    List<Term> arguments = call.arguments();
    return arguments.size() == 3
        && arguments.get(2) instanceof Term.Literal otherwise
        && (arguments.get(1) instanceof Term.Literal
            || (arguments.get(1) instanceof Term.Column column
                && column.type().equals(call.type())
                && otherwise.value() == null));
  }

  @Override
  public Vector evaluate(Batch batch) {
    int size = batch.rows();
    boolean[] holds = Logic.isTrue(condition.evaluate(batch));
    if (constants != null) {
      int[] chosen = new int[size];
      for (int row = 0; row < size; row++) {
        chosen[row] = holds[row] ? 1 : 0;
      }
      return constants.take(chosen, size);
    }
    Vector values = value.evaluate(batch);
    boolean[] nulls =
        values.nulls() == null ? new boolean[size] : Arrays.copyOf(values.nulls(), size);
    for (int row = 0; row < size; row++) {
      nulls[row] |= !holds[row];
    }
    return Vectors.withNulls(values, nulls);
  }
}
