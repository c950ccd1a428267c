package dev.millrace.engine.local.group;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.expression.ValueOrder;
import dev.millrace.engine.local.key.KeyTable;
import dev.millrace.engine.local.sort.Order;
import dev.millrace.engine.local.sort.SortCodes;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The aggregates whose result follows from a group's values in the call's order. */
public final class OrderedValues {
  private OrderedValues() {}

  /** Adds the call's order to {@code codes}, for rows of its arguments. */
  public static Order sort(SortCodes codes, AggregateCall call, Batch arguments) {
    List<SortKey> keys = call.order();
    return codes
        .then(
            keys,
            keys.stream()
                .map(key -> arguments.column(call.arguments().indexOf(key.term())))
                .toList())
        .order();
  }

  /** The result for values that are not null, and already distinct for a set. */
  public static @Nullable Object result(AggregateCall call, List<Object> values) {
    if (call.type() instanceof Type.ArrayOf) {
      return Collections.unmodifiableList(values);
    }
    if (values.isEmpty()) {
      return null;
    }
    if (call.function() == AggregateFunction.MODE) {
      return mostFrequent(values, ValueOrder.of(call.type()));
    }
    String separator = (String) requireNonNull(((Term.Literal) call.arguments().get(1)).value());
    return values.stream().map(String.class::cast).collect(Collectors.joining(separator));
  }

  private static Object mostFrequent(List<Object> sorted, Comparator<Object> order) {
    Object best = sorted.get(0);
    int most = 0;
    int run = 0;
    for (int i = 0; i < sorted.size(); i++) {
      run = i > 0 && order.compare(sorted.get(i - 1), sorted.get(i)) == 0 ? run + 1 : 1;
      if (run > most) {
        most = run;
        best = sorted.get(i);
      }
    }
    return KeyTable.asKey(best);
  }
}
