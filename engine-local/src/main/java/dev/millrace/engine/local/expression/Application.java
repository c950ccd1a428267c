package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.batch.VectorBuilder;
import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Term;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Applies a function to its arguments: by its loop where that accepts, or else row by row. */
record Application(Term term, List<Kernel> arguments, Loop loop, RowFunction function, Nulls nulls)
    implements Kernel {
  private static final int LONGEST_VALUE_SHOWN = 100;

  /** What a null argument does. */
  enum Nulls {
    PROPAGATED,
    PASSED
  }

  static Vector[] evaluateAll(List<Kernel> kernels, Batch batch) {
    Vector[] vectors = new Vector[kernels.size()];
    Arrays.setAll(vectors, i -> kernels.get(i).evaluate(batch));
    return vectors;
  }

  @Override
  public Vector evaluate(Batch batch) {
    Vector[] vectors = evaluateAll(arguments, batch);
    try {
      Vector result = loop.apply(vectors);
      return result != null ? result : rowByRow(vectors, batch.rows());
    } catch (ArithmeticException declined) {
      return rowByRow(vectors, batch.rows());
    }
  }

  private Vector rowByRow(Vector[] vectors, int rows) {
    boolean[] skipped = nulls == Nulls.PROPAGATED ? NullMasks.anyOf(vectors) : null;
    VectorBuilder result = new VectorBuilder(term.type(), rows);
    Object[] values = new Object[vectors.length];
    int[] varying = readLiterals(values);
    for (int row = 0; row < rows; row++) {
      if (skipped != null && skipped[row]) {
        result.addNull();
        continue;
      }
      for (int position : varying) {
        values[position] = vectors[position].get(row);
      }
      try {
        result.add(function.apply(values));
      } catch (Rejection rejection) {
        throw failure(rejection, values);
      } catch (ArithmeticException outOfRange) {
        throw failure(Rejection.overflow(term.type()), values);
      }
    }
    return result.build();
  }

  /** Fills in the values that no row changes, and returns the positions of the others. */
  private int[] readLiterals(Object[] values) {
    int[] varying = new int[values.length];
    int count = 0;
    for (int position = 0; position < values.length; position++) {
      if (term.arguments().get(position) instanceof Term.Literal literal) {
        values[position] = literal.value();
      } else {
        varying[count++] = position;
      }
    }
    return Arrays.copyOf(varying, count);
  }

  private DataException failure(Rejection rejection, Object[] values) {
    StringJoiner shown = new StringJoiner(", ");
    for (int position = 0; position < values.length; position++) {
      shown.add(show(values[position], term.arguments().get(position).type()));
    }
    return new DataException(
        rejection.kind(),
        "Cannot compute " + term + " for " + shown + ": " + rejection.getMessage() + ".");
  }

  private static String show(@Nullable Object value, Type type) {
    String text = TextForms.of(value, type);
    if (text.codePointCount(0, text.length()) > LONGEST_VALUE_SHOWN) {
      text = text.substring(0, text.offsetByCodePoints(0, LONGEST_VALUE_SHOWN)) + "...";
    }
    return value instanceof String ? "'" + text + "'" : text;
  }
}
