package dev.millrace.engine.local.expression;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Functions of arrays, structs and maps. */
final class Containers {
  private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 15;

  private Containers() {}

  /** The type of an array's elements, or of a struct's field at this position. */
  static Type typeAt(Type type, int position) {
    return type instanceof Type.ArrayOf array
        ? array.element()
        : ((Type.Struct) type).fields().get(position).type();
  }

  static RowFunction map(Term.Call call) {
    return values -> map(Arrays.asList(values), (Type.MapOf) call.type());
  }

  /** A map of alternating keys and values. */
  static Object map(List<?> flat, Type.MapOf type) {
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    Set<Object> seen = new HashSet<>();
    for (int i = 0; i < flat.size(); i += 2) {
      Object key = flat.get(i);
      if (key == null) {
        throw Rejection.invalid("a map's key cannot be null. Replace it with coalesce()");
      }
      Object normal = ValueOrder.key(key, type.key());
      if (!seen.add(normal)) {
        throw Rejection.invalid(
            "the key " + TextForms.of(key, type.key()) + " occurs twice. Make the keys distinct");
      }
      map.put(type.key().kind().isFloating() ? normal : key, flat.get(i + 1));
    }
    return map;
  }

  static @Nullable Object field(Object[] values) {
    return ((List<?>) values[0]).get((Integer) values[1]);
  }

  static Object size(Object[] values) {
    return values[0] instanceof Map<?, ?> map ? map.size() : ((List<?>) values[0]).size();
  }

  static RowFunction elementAt(Term.Call call) {
    if (call.arguments().get(0).type() instanceof Type.MapOf map) {
      Comparator<Object> order = ValueOrder.of(map.key());
      return values -> lookUp((Map<?, ?>) values[0], values[1], order);
    }
    boolean lenient = call.function() == ScalarFunction.TRY_ELEMENT_AT;
    return values -> {
      List<?> elements = (List<?>) values[0];
      int index = (Integer) values[1];
      if (index == 0) {
        throw Rejection.invalid("there is no index 0. The first element is 1, and the last is -1");
      }
      if (Math.abs((long) index) <= elements.size()) {
        return elements.get(index > 0 ? index - 1 : elements.size() + index);
      }
      if (lenient) {
        return null;
      }
      throw Rejection.invalid(
          "the index is outside the array. Use tryElementAt to get null for it");
    };
  }

  private static @Nullable Object lookUp(Map<?, ?> map, Object key, Comparator<Object> order) {
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (order.compare(entry.getKey(), key) == 0) {
        return entry.getValue();
      }
    }
    return null;
  }

  static RowFunction contains(Term.Call call) {
    Comparator<Object> order = ValueOrder.of(call.arguments().get(1).type());
    return values -> {
      boolean unknown = false;
      for (Object element : (List<?>) values[0]) {
        if (element == null) {
          unknown = true;
        } else if (order.compare(element, values[1]) == 0) {
          return true;
        }
      }
      return unknown ? null : false;
    };
  }

  static RowFunction distinct(Term.Call call) {
    Comparator<Object> order = Comparator.nullsFirst(ValueOrder.of(typeAt(call.type(), 0)));
    return values -> ((List<?>) values[0]).stream().filter(new TreeSet<>(order)::add).toList();
  }

  static RowFunction sort(Term.Call call) {
    Comparator<Object> order = Comparator.nullsFirst(ValueOrder.of(typeAt(call.type(), 0)));
    return values -> ((List<?>) values[0]).stream().sorted(order).toList();
  }

  static RowFunction sequence(Term.Call call) {
    Type type = typeAt(call.type(), 0);
    return values -> {
      long start = ((Number) values[0]).longValue();
      long stop = ((Number) values[1]).longValue();
      long step = ((Number) values[2]).longValue();
      if (start == stop) {
        return List.of(values[0]);
      }
      if (Long.signum(step) != Long.compare(stop, start)) {
        throw Rejection.invalid(
            "the step does not lead from the start to the stop. Guard the call with when()");
      }
      BigInteger steps =
          BigInteger.valueOf(stop)
              .subtract(BigInteger.valueOf(start))
              .divide(BigInteger.valueOf(step));
      if (steps.compareTo(BigInteger.valueOf(LONGEST_ARRAY)) >= 0) {
        throw Rejection.invalid(
            "an array holds at most " + LONGEST_ARRAY + " elements. Use a larger step");
      }
      return LongStream.rangeClosed(0, steps.longValue())
          .mapToObj(i -> Numbers.fit(start + i * step, type))
          .toList();
    };
  }
}
