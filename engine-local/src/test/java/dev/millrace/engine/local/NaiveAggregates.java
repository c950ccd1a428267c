package dev.millrace.engine.local;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.expression.ValueOrder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Each aggregate by its definition. */
final class NaiveAggregates {
  private NaiveAggregates() {}

  static Object apply(AggregateCall call, NaiveRows all) {
    NaiveRows rows = call.filter() == null ? all : all.where(call.filter());
    if (call.arguments().isEmpty()) {
      return (long) rows.values().size();
    }
    Term argument = call.arguments().get(0);
    Comparator<Object> order = ValueOrder.of(argument.type());
    List<Object> values =
        rows.evaluate(argument).stream().filter(Objects::nonNull).sorted(order).toList();
    int count = values.size();
    return switch (call.function()) {
      case COUNT -> (long) count;
      case COUNT_DISTINCT ->
          rows.groups(call.arguments()).stream()
              .filter(group -> !group.evaluate(call.arguments()).get(0).contains(null))
              .count();
      case COLLECT_LIST -> values;
      case COLLECT_SET ->
          IntStream.range(0, count)
              .filter(i -> i == 0 || order.compare(values.get(i - 1), values.get(i)) != 0)
              .mapToObj(values::get)
              .toList();
      case MIN_BY, MAX_BY -> valueAtExtreme(call, rows);
      default -> count == 0 ? null : ofSome(call, values);
    };
  }

  private static Object ofSome(AggregateCall call, List<Object> values) {
    int count = values.size();
    return switch (call.function()) {
      case MIN -> values.get(0);
      case MAX -> values.get(count - 1);
      case SUM -> sumOver(1, values, call.type());
      case AVG -> sumOver(count, values, call.type());
      case VAR_POP -> variance(values, count);
      case VAR_SAMP -> count == 1 ? null : variance(values, count - 1);
      case STDDEV_POP -> Math.sqrt(variance(values, count));
      case STDDEV_SAMP -> count == 1 ? null : Math.sqrt(variance(values, count - 1));
      default -> percentile(values, (Double) ((Term.Literal) call.arguments().get(1)).value());
    };
  }

  private static Object sumOver(int divisor, List<Object> values, Type type) {
    if (type.equals(Type.DOUBLE)) {
      return values.stream().mapToDouble(Double.class::cast).sum() / divisor;
    }
    BigDecimal sum =
        values.stream()
            .map(value -> new BigDecimal(value.toString()))
            .reduce(BigDecimal.ZERO, BigDecimal::add);
    return type instanceof Type.Decimal decimal
        ? sum.divide(BigDecimal.valueOf(divisor), decimal.scale(), RoundingMode.HALF_UP)
        : (Object) sum.longValueExact();
  }

  private static double variance(List<Object> values, int divisor) {
    double mean = (Double) sumOver(values.size(), values, Type.DOUBLE);
    return values.stream().mapToDouble(value -> Math.pow((Double) value - mean, 2)).sum() / divisor;
  }

  private static double percentile(List<Object> values, double fraction) {
    double position = (values.size() - 1) * fraction;
    double lower = (Double) values.get((int) position);
    return lower
        + (position - (int) position) * ((Double) values.get((int) Math.ceil(position)) - lower);
  }

  private static Object valueAtExtreme(AggregateCall call, NaiveRows rows) {
    boolean least = call.function() == AggregateFunction.MIN_BY;
    Term value = call.arguments().get(0);
    Term order = call.arguments().get(1);
    List<List<Object>> best =
        rows.sorted(List.of(new SortKey(order, least, false), new SortKey(value, least, least)))
            .evaluate(call.arguments());
    return best.isEmpty() || best.get(0).get(1) == null ? null : best.get(0).get(0);
  }
}
