package dev.millrace.engine.local.window;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.batch.VectorBuilder;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.engine.local.flow.Cancellation;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.group.CallInput;
import dev.millrace.engine.local.group.OrderedValues;
import dev.millrace.engine.local.group.Percentile;
import dev.millrace.engine.local.key.KeyTable;
import dev.millrace.engine.local.sort.Order;
import dev.millrace.engine.local.sort.SortCodes;
import dev.millrace.engine.local.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The aggregates of sorted values, over frames. A Fenwick tree counts the frame's values by their
 * rank, so adding one, removing one and finding the n-th each take logarithmic time.
 */
final class SlidingValues {
  private static final int NO_VALUE = -1;

  private final AggregateCall call;
  private final int[] rankOfRow;
  private final List<Object> valueOfRank = new ArrayList<>();
  private final int[] counts;
  private final int[] tree;
  private int held;

  SlidingValues(AggregateCall call, CallInput input, Batch rows, Workers workers) {
    this.call = call;
    this.rankOfRow = new int[rows.rows()];
    Arrays.fill(rankOfRow, NO_VALUE);
    input.feed(
        rows, Vectors.range(0, rows.rows()), (own, arguments) -> rank(own, arguments, workers));
    this.counts = new int[valueOfRank.size()];
    this.tree = new int[valueOfRank.size() + 1];
  }

  /** One result for each frame. */
  Vector over(Frames frames) {
    VectorBuilder results = new VectorBuilder(call.type(), frames.count());
    int start = 0;
    int end = 0;
    for (int frame = 0; frame < frames.count(); frame++) {
      Cancellation.check();
      for (; end < frames.end(frame); end++) {
        change(rankOfRow[end], 1);
      }
      for (; start < frames.start(frame); start++) {
        change(rankOfRow[start], -1);
      }
      results.add(
          call.function() == AggregateFunction.PERCENTILE
              ? percentile()
              : OrderedValues.result(call, collect()));
    }
    return results.build();
  }

  private void rank(int[] rows, Batch arguments, Workers workers) {
    Vector values = arguments.column(0);
    Order sorted = OrderedValues.sort(new SortCodes(values.size(), workers), call, arguments);
    int[] order = sorted.rows();
    for (int i = 0; i < order.length; i++) {
      if (!values.isNull(order[i])) {
        // Only a set may take equal values for the same one, since 0.0 equals -0.0.
        if (call.function() != AggregateFunction.COLLECT_SET) {
          valueOfRank.add(requireNonNull(values.get(order[i])));
        } else if (sorted.changesAt(i)) {
          valueOfRank.add(KeyTable.asKey(requireNonNull(values.get(order[i]))));
        }
        rankOfRow[rows[order[i]]] = valueOfRank.size() - 1;
      }
    }
  }

  private void change(int rank, int by) {
    if (rank == NO_VALUE) {
      return;
    }
    held += by;
    counts[rank] += by;
    for (int node = rank + 1; node < tree.length; node += node & -node) {
      tree[node] += by;
    }
  }

  /** The rank of the frame's value at this position of their order. */
  private int rankAt(int position) {
    int rank = 0;
    int left = position;
    for (int step = Integer.highestOneBit(tree.length); step > 0; step >>= 1) {
      if (rank + step < tree.length && tree[rank + step] <= left) {
        rank += step;
        left -= tree[rank];
      }
    }
    return rank;
  }

  private @Nullable Double percentile() {
    return held == 0
        ? null
        : Percentile.of(call).among(held, position -> (Double) valueOfRank.get(rankAt(position)));
  }

  private List<Object> collect() {
    List<Object> collected = new ArrayList<>();
    int position = 0;
    while (position < held) {
      int rank = rankAt(position);
      collected.add(valueOfRank.get(rank));
      position += counts[rank];
    }
    return collected;
  }
}
