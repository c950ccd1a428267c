package dev.millrace.engine.local;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.expression.Kernels;
import dev.millrace.engine.local.expression.ValueOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Rows of Java values, for the {@link NaiveEngine}. */
record NaiveRows(Schema schema, List<List<Object>> values) {
  List<Object> evaluate(Term term) {
    return evaluate(List.of(term)).stream().map(row -> row.get(0)).toList();
  }

  List<List<Object>> evaluate(List<Term> terms) {
    if (values.isEmpty()) {
      return List.of();
    }
    Batch batch = Batch.of(schema, values);
    Batch results =
        new Batch(
            batch.rows(),
            terms.stream().map(term -> Kernels.compile(term).evaluate(batch)).toList());
    return IntStream.range(0, batch.rows()).mapToObj(results::row).toList();
  }

  NaiveRows at(IntStream positions) {
    return new NaiveRows(schema, positions.mapToObj(values::get).toList());
  }

  NaiveRows where(Term condition) {
    List<Object> holds = evaluate(condition);
    return at(positions().filter(row -> Objects.equals(holds.get(row), true)));
  }

  NaiveRows sorted(List<SortKey> keys) {
    return at(positions().boxed().sorted(order(keys)).mapToInt(row -> row));
  }

  /** Compares rows by their positions. */
  Comparator<Integer> order(List<SortKey> keys) {
    Comparator<Integer> order = Comparator.comparingInt(row -> 0);
    for (SortKey key : keys) {
      Comparator<Object> ascending = ValueOrder.of(key.term().type());
      Comparator<Object> directed = key.ascending() ? ascending : ascending.reversed();
      order =
          order.thenComparing(
              evaluate(key.term())::get,
              key.nullsFirst() ? Comparator.nullsFirst(directed) : Comparator.nullsLast(directed));
    }
    return order;
  }

  List<NaiveRows> groups(List<Term> keys) {
    Map<Integer, List<Integer>> groups =
        new TreeMap<>(order(keys.stream().map(key -> new SortKey(key, true, true)).toList()));
    positions().forEach(row -> groups.computeIfAbsent(row, first -> new ArrayList<>()).add(row));
    return groups.values().stream().map(group -> at(group.stream().mapToInt(row -> row))).toList();
  }

  IntStream positions() {
    return IntStream.range(0, values.size());
  }
}
