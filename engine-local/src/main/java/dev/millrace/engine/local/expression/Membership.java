package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.BooleanVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** IN: whether each value is among some literals. */
final class Membership implements UnaryOperator<Vector> {
  /** Comparing with each of this many costs less than the mispredicted branches of a search. */
  private static final int MOST_COMPARED = 12;

  private final Type type;
  private final boolean hasNull;
  private final Set<Object> keys = new HashSet<>();

  /** The literals, sorted, when a vector holds them as ints or longs. */
  private final long @Nullable [] numbers;

  Membership(Term.Call call) {
    this.type = call.arguments().get(0).type();
    List<Object> values = new ArrayList<>();
    for (Term candidate : call.arguments().subList(1, call.arguments().size())) {
      Object value = ((Term.Literal) candidate).value();
      if (value != null) {
        values.add(value);
        keys.add(ValueOrder.key(value, type));
      }
    }
    this.hasNull = values.size() < call.arguments().size() - 1;
    long[] longs = CastLoops.longs(Vector.of(type, values));
    this.numbers = longs == null ? null : Arrays.stream(longs, 0, values.size()).sorted().toArray();
  }

  @Override
  public Vector apply(Vector vector) {
    boolean[] found = new boolean[vector.size()];
    long[] longs = CastLoops.longs(vector);
    if (numbers != null && longs != null && numbers.length <= MOST_COMPARED) {
      for (long number : numbers) {
        for (int row = 0; row < found.length; row++) {
          found[row] |= longs[row] == number;
        }
      }
    } else if (numbers != null && longs != null) {
      for (int row = 0; row < found.length; row++) {
        found[row] = Arrays.binarySearch(numbers, longs[row]) >= 0;
      }
    } else {
      for (int row = 0; row < found.length; row++) {
        Object value = vector.get(row);
        found[row] = value != null && keys.contains(ValueOrder.key(value, type));
      }
    }
    if (!hasNull) {
      return new BooleanVector(found.length, found, vector.nulls());
    }
    boolean[] unknown = new boolean[found.length];
    for (int row = 0; row < found.length; row++) {
      unknown[row] = vector.isNull(row) || !found[row];
    }
    return new BooleanVector(found.length, found, unknown);
  }
}
