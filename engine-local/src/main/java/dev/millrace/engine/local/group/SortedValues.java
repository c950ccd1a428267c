package dev.millrace.engine.local.group;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.batch.VectorBuilder;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.key.KeyTable;
import dev.millrace.engine.local.sort.Order;
import dev.millrace.engine.local.sort.SortCodes;
import dev.millrace.engine.local.vector.Concatenation;
import dev.millrace.engine.local.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Aggregates that need all values in order: it keeps them, and orders them once by group and value.
 */
final class SortedValues implements Accumulator {
  private final AggregateCall call;
  private final Workers workers;
  private final List<Vector> groupParts = new ArrayList<>();
  private final List<Batch> argumentParts = new ArrayList<>();

  private long heldValues;

  SortedValues(AggregateCall call, Workers workers) {
    this.call = call;
    this.workers = workers;
  }

  @Override
  public void reserve(int groups) {}

  @Override
  public void add(int[] groups, Batch arguments) {
    Batch pairs =
        new Batch(
            arguments.rows(),
            List.of(
                new IntVector(
                    Type.INT, arguments.rows(), Arrays.copyOf(groups, arguments.rows()), null),
                arguments.column(0)));
    if (call.function() == AggregateFunction.COLLECT_SET) {
      // Dropping the repeats within a batch keeps the memory near the size of the result.
      KeyTable distinct = new KeyTable(List.of(Type.INT, pairs.column(1).type()));
      distinct.insert(pairs);
      pairs = distinct.keys();
    }
    heldValues += pairs.rows();
    groupParts.add(pairs.column(0));
    argumentParts.add(
        call.function() == AggregateFunction.LISTAGG ? arguments : pairs.select(List.of(1)));
  }

  @Override
  public long heldValues() {
    return heldValues;
  }

  @Override
  public void merge(Accumulator other, int[] from, int[] to, int count) {
    SortedValues added = (SortedValues) other;
    for (Vector part : added.groupParts) {
      groupParts.add(
          new IntVector(
              Type.INT,
              part.size(),
              Vectors.gather(to, ((IntVector) part).values(), part.size()),
              null));
    }
    argumentParts.addAll(added.argumentParts);
  }

  @Override
  public Vector finish(int groups) {
    if (call.function() == AggregateFunction.PERCENTILE) {
      List<Vector> valueParts =
          argumentParts.stream()
              .map(part -> part.column(0))
              .collect(Collectors.toCollection(ArrayList::new));
      argumentParts.clear();
      return new GroupedDoubles(groupParts, valueParts, groups)
          .percentiles(Percentile.of(call), workers);
    }
    IntVector groupOf = (IntVector) Concatenation.of(Type.INT, groupParts);
    List<Vector> columns =
        IntStream.range(0, call.arguments().size())
            .mapToObj(i -> Concatenation.column(call.arguments().get(i).type(), argumentParts, i))
            .toList();
    Vector values = columns.get(0);
    groupParts.clear();
    argumentParts.clear();
    Order order =
        OrderedValues.sort(
            new SortCodes(values.size(), workers).then(groupOf),
            call,
            new Batch(values.size(), columns));
    int[] sizes = new int[groups];
    for (int row = 0; row < values.size(); row++) {
      sizes[groupOf.values()[row]]++;
    }
    VectorBuilder results = new VectorBuilder(call.type(), groups);
    int to = 0;
    for (int size : sizes) {
      int from = to;
      to += size;
      results.add(OrderedValues.result(call, collect(values, order, from, to)));
    }
    return results.build();
  }

  private List<Object> collect(Vector values, Order order, int from, int to) {
    List<Object> collected = new ArrayList<>();
    for (int i = from; i < to; i++) {
      if (call.function() != AggregateFunction.COLLECT_SET || order.changesAt(i)) {
        Object value = values.get(order.rows()[i]);
        if (value != null) {
          collected.add(value);
        }
      }
    }
    return collected;
  }
}
