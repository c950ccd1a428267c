package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BooleanVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.Arrays;

/** Three-valued logic. As a kernel: AND or OR, whose right side sees only the undecided rows. */
final class Logic implements Kernel {
  private final boolean deciding;
  private final Kernel left;
  private final Subset right;

  Logic(Term.Call call, TermCompiler compiler) {
    this.deciding = call.function() == ScalarFunction.OR;
    this.left = compiler.compile(call.arguments().get(0));
    this.right = new Subset(call.arguments().get(1), compiler);
  }

  @Override
  public Vector evaluate(Batch batch) {
    int size = batch.rows();
    BooleanVector first = (BooleanVector) left.evaluate(batch);
    boolean[] values = Arrays.copyOf(first.values(), size);
    int[] open = new int[size];
    int count = 0;
    for (int row = 0; row < size; row++) {
      open[count] = row;
      count += values[row] != deciding || first.isNull(row) ? 1 : 0;
    }
    if (count == 0) {
      return first;
    }
    boolean whole = right.prefersAll(batch, count);
    BooleanVector second =
        (BooleanVector) (whole ? right.onAll(batch) : right.on(batch, open, count));
    boolean[] others = second.values();
    boolean[] nulls = first.nulls() == null && second.nulls() == null ? null : new boolean[size];
    for (int i = 0; i < count; i++) {
      int row = open[i];
      int at = whole ? row : i;
      values[row] = others[at];
      if (nulls != null) {
        nulls[row] = second.isNull(at) || (first.isNull(row) && others[at] != deciding);
      }
    }
    return new BooleanVector(size, values, nulls);
  }

  /** Flags that are false at null rows too. The array may be the vector's own. */
  static boolean[] isTrue(Vector condition) {
    boolean[] values = ((BooleanVector) condition).values();
    boolean[] nulls = condition.nulls();
    if (nulls == null) {
      return values;
    }
    boolean[] isTrue = new boolean[condition.size()];
    for (int row = 0; row < isTrue.length; row++) {
      isTrue[row] = values[row] && !nulls[row];
    }
    return isTrue;
  }

  static Vector not(Vector condition) {
    boolean[] values = ((BooleanVector) condition).values();
    boolean[] negated = new boolean[condition.size()];
    for (int row = 0; row < negated.length; row++) {
      negated[row] = !values[row];
    }
    return new BooleanVector(negated.length, negated, condition.nulls());
  }

  static Vector isNull(Vector vector) {
    boolean[] nulls = vector.nulls();
    return new BooleanVector(
        vector.size(), nulls == null ? new boolean[vector.size()] : nulls, null);
  }
}
