package dev.millrace.engine.local.group;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.expression.ValueOrder;
import dev.millrace.engine.local.vector.Longs;
import dev.millrace.engine.local.vector.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The value at the least or the greatest order, which for min and max is the value itself. Most
 * rows lose, and where the order is text or of a fixed width they do so without becoming objects.
 */
final class ObjectExtreme implements Accumulator {
  private final Type type;
  private final Type orderType;
  private final int direction;
  private final Comparator<Object> byOrder;
  private final @Nullable Comparator<@Nullable Object> byValue;

  /** Text as its bytes, and a value of a fixed width as a {@code Long}. */
  private @Nullable Object[] orders = {};

  private @Nullable Object[] values = {};

  /** The orders again, if they have a fixed width. */
  private long[] longOrders = {};

  ObjectExtreme(AggregateCall call) {
    List<Term> arguments = call.arguments();
    Type order = arguments.get(arguments.size() - 1).type();
    this.type = call.type();
    this.orderType =
        Longs.canHold(order) ? Type.LONG : order.equals(Type.STRING) ? Type.BINARY : order;
    this.direction =
        call.function() == AggregateFunction.MIN || call.function() == AggregateFunction.MIN_BY
            ? -1
            : 1;
    this.byOrder = ValueOrder.of(orderType);
    this.byValue = arguments.size() == 1 ? null : Comparator.nullsFirst(ValueOrder.of(type));
  }

  @Override
  public void reserve(int groups) {
    int known = orders.length;
    if (groups > known) {
      orders = Arrays.copyOf(orders, Vectors.grownLength(known, groups));
      values = Arrays.copyOf(values, orders.length);
      longOrders = Arrays.copyOf(longOrders, orders.length);
      Arrays.fill(
          longOrders, known, orders.length, direction > 0 ? Long.MIN_VALUE : Long.MAX_VALUE);
    }
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    Vector column = arguments.column(arguments.columns().size() - 1);
    long[] longs = orderType.equals(Type.LONG) ? Longs.of(column) : null;
    BytesVector text = orderType.equals(Type.BINARY) ? BytesVector.flatten(column) : null;
    for (int row = 0; row < arguments.rows(); row++) {
      int group = groups[row];
      Object order;
      if (column.isNull(row)) {
        order = null;
      } else if (longs != null) {
        order = direction * Long.compare(longs[row], longOrders[group]) < 0 ? null : longs[row];
      } else {
        order = text == null ? column.get(row) : bytesUnlessBehind(text, row, group);
      }
      if (order != null) {
        offer(group, order, byValue == null ? order : arguments.column(0).get(row));
      }
    }
  }

  @Override
  public void merge(Accumulator other, int[] from, int[] to, int count) {
    ObjectExtreme added = (ObjectExtreme) other;
    for (int i = 0; i < count; i++) {
      Object order = added.orders[from[i]];
      if (order != null) {
        offer(to[i], order, added.values[from[i]]);
      }
    }
  }

  @Override
  public Vector finish(int groups) {
    return Vector.of(type, Arrays.asList(values).subList(0, groups));
  }

  private byte @Nullable [] bytesUnlessBehind(BytesVector text, int row, int group) {
    int from = text.offsets()[row];
    int to = text.offsets()[row + 1];
    int lead =
        orders[group] instanceof byte[] best
            ? direction * Arrays.compareUnsigned(text.data(), from, to, best, 0, best.length)
            : 1;
    return lead < 0 || (lead == 0 && byValue == null)
        ? null
        : Arrays.copyOfRange(text.data(), from, to);
  }

  private void offer(int group, Object order, @Nullable Object value) {
    Object best = orders[group];
    int comparison = best == null ? direction : byOrder.compare(order, best);
    if (comparison == 0 && byValue != null) {
      comparison = byValue.compare(value, values[group]);
    }
    if (Integer.signum(comparison) == direction) {
      orders[group] = order;
      values[group] = value;
      if (order instanceof Long fixed) {
        longOrders[group] = fixed;
      }
    }
  }
}
