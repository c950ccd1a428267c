package dev.millrace.engine.local.group;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.expression.ValueOrder;
import dev.millrace.engine.local.vector.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The value at the least or the greatest order, which for min and max is the value itself. */
final class ObjectExtreme implements Accumulator {
  private final Type type;
  private final int direction;
  private final Comparator<Object> byOrder;
  private final @Nullable Comparator<@Nullable Object> byValue;
  private @Nullable Object[] orders = {};
  private @Nullable Object[] values = {};

  ObjectExtreme(AggregateCall call) {
    List<Term> arguments = call.arguments();
    this.type = call.type();
    this.direction =
        call.function() == AggregateFunction.MIN || call.function() == AggregateFunction.MIN_BY
            ? -1
            : 1;
    this.byOrder = ValueOrder.of(arguments.get(arguments.size() - 1).type());
    this.byValue = arguments.size() == 1 ? null : Comparator.nullsFirst(ValueOrder.of(type));
  }

  @Override
  public void reserve(int groups) {
    if (groups > orders.length) {
      orders = Arrays.copyOf(orders, Vectors.grownLength(orders.length, groups));
      values = Arrays.copyOf(values, orders.length);
    }
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    Vector orderColumn = arguments.column(arguments.columns().size() - 1);
    for (int row = 0; row < arguments.rows(); row++) {
      Object order = orderColumn.get(row);
      int lead = leadOf(order, groups[row]);
      if (lead >= 0) {
        offer(groups[row], lead, order, byValue == null ? order : arguments.column(0).get(row));
      }
    }
  }

  @Override
  public void merge(Accumulator other, int[] from, int[] to, int count) {
    ObjectExtreme added = (ObjectExtreme) other;
    for (int i = 0; i < count; i++) {
      Object order = added.orders[from[i]];
      offer(to[i], leadOf(order, to[i]), order, added.values[from[i]]);
    }
  }

  @Override
  public Vector finish(int groups) {
    return Vector.of(type, Arrays.asList(values).subList(0, groups));
  }

  /** Positive if the order beats the group's best, and 0 if they tie. */
  private int leadOf(@Nullable Object order, int group) {
    Object best = orders[group];
    if (order == null) {
      return -1;
    }
    return best == null ? 1 : direction * Integer.signum(byOrder.compare(order, best));
  }

  private void offer(int group, int lead, @Nullable Object order, @Nullable Object value) {
    if (lead > 0
        || (lead == 0
            && byValue != null
            && direction * Integer.signum(byValue.compare(value, values[group])) > 0)) {
      orders[group] = order;
      values[group] = value;
    }
  }
}
