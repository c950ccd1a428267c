package dev.millrace.engine.local.expression;

import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;

/** Comparisons of single values. */
final class Comparisons {
  private Comparisons() {}

  /** What a comparison answers when its left side is less than, equal to or above its right. */
  record Outcomes(boolean less, boolean equal, boolean greater) {
    static Outcomes of(ScalarFunction comparison) {
      return switch (comparison) {
        case EQ -> new Outcomes(false, true, false);
        case NE -> new Outcomes(true, false, true);
        case LT -> new Outcomes(true, false, false);
        case LE -> new Outcomes(true, true, false);
        case GT -> new Outcomes(false, false, true);
        case GE -> new Outcomes(false, true, true);
        default -> throw new IllegalArgumentException("Not a comparison: " + comparison);
      };
    }

    /** Free of branches, which data in random order would mispredict. */
    @SuppressWarnings("ShortCircuitBoolean")
    boolean test(long left, long right) {
      return (less & (left < right)) | (equal & (left == right)) | (greater & (left > right));
    }
  }

  static RowFunction compare(Term.Call call) {
    Outcomes outcomes = Outcomes.of(call.function());
    Comparator<Object> order = order(call);
    return values -> outcomes.test(order.compare(values[0], values[1]), 0);
  }

  static RowFunction nullSafeEqual(Term.Call call) {
    Comparator<Object> order = Comparator.nullsFirst(order(call));
    return values -> order.compare(values[0], values[1]) == 0;
  }

  /** GREATEST and LEAST. Of equal values, the first is kept. */
  static RowFunction extreme(Term.Call call) {
    Comparator<Object> order = order(call);
    Comparator<Object> better =
        Comparator.nullsFirst(
            call.function() == ScalarFunction.GREATEST ? order : order.reversed());
    return values -> Collections.max(Arrays.asList(values), better);
  }

  private static Comparator<Object> order(Term.Call call) {
    return ValueOrder.of(call.arguments().get(0).type());
  }
}
