package dev.millrace.engine.local;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.WindowCall;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Each window function by its definition, looking at every row for every row. */
final class NaiveWindows {
  private final Plan.Window window;
  private final NaiveRows rows;
  private final Comparator<Integer> order;

  private NaiveWindows(Plan.Window window, NaiveRows rows) {
    this.window = window;
    this.rows = rows;
    this.order = rows.order(window.orderBy());
  }

  static List<List<Object>> apply(Plan.Window window, NaiveRows partition) {
    NaiveWindows sorted = new NaiveWindows(window, partition.sorted(window.orderBy()));
    return partition
        .positions()
        .mapToObj(
            row ->
                NaiveEngine.concat(
                    sorted.rows.values().get(row),
                    window.calls().stream().map(call -> sorted.value(call, row)).toList()))
        .toList();
  }

  private Object value(WindowCall call, int row) {
    int size = rows.values().size();
    if (call instanceof WindowCall.Ranking ranking) {
      return 1
          + (int)
              IntStream.range(0, row)
                  .filter(
                      other ->
                          switch (ranking) {
                            case ROW_NUMBER -> true;
                            case RANK -> order.compare(other, row) < 0;
                            case DENSE_RANK -> order.compare(other, other + 1) < 0;
                          })
                  .count();
    } else if (call instanceof WindowCall.Ntile ntile) {
      return rows.positions().map(dealt -> dealt % ntile.buckets() + 1).sorted().toArray()[row];
    } else if (call instanceof WindowCall.Shift shift) {
      int source = row + shift.rows();
      return source >= 0 && source < size
          ? rows.evaluate(shift.value()).get(source)
          : shift.fallback().value();
    }
    WindowCall.Framed framed = (WindowCall.Framed) call;
    List<Object> keys =
        window.orderBy().isEmpty() ? List.of() : rows.evaluate(window.orderBy().get(0).term());
    return NaiveAggregates.apply(
        framed.aggregate(),
        rows.at(
            rows.positions()
                .filter(
                    other ->
                        against(framed, framed.start(), other, row, keys) >= 0
                            && against(framed, framed.end(), other, row, keys) <= 0)));
  }

  /** Where {@code other} lies against a bound of the frame of {@code row}. */
  private int against(WindowCall.Framed call, long bound, int other, int row, List<Object> keys) {
    if (call.unit() == WindowCall.Unit.ROWS || bound == Long.MIN_VALUE || bound == Long.MAX_VALUE) {
      return Long.compare((long) other - row, bound);
    }
    if (bound == 0 || keys.get(other) == null || keys.get(row) == null) {
      return order.compare(other, row);
    }
    BigDecimal distance =
        new BigDecimal(keys.get(other).toString())
            .subtract(new BigDecimal(keys.get(row).toString()));
    return (window.orderBy().get(0).ascending() ? distance : distance.negate())
        .compareTo(BigDecimal.valueOf(bound));
  }
}
