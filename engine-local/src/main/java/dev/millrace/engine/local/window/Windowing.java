package dev.millrace.engine.local.window;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import dev.millrace.engine.local.expression.Kernel;
import dev.millrace.engine.local.expression.Kernels;
import dev.millrace.engine.local.flow.Cancellation;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.flow.Morsel;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.group.CallInput;
import dev.millrace.engine.local.key.KeyTable;
import dev.millrace.engine.local.sort.SortCodes;
import dev.millrace.engine.local.term.Projection;
import dev.millrace.engine.local.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Runs a {@link Plan.Window}. One sort lines the rows up, and then each thread takes a stretch of
 * whole partitions. Partitions come in the order of their first rows.
 */
public final class Windowing {
  private final Plan.Window window;
  private final Workers workers;
  private final Projection orderKeys;
  private final List<Function<Partitions, Vector>> calls;

  public Windowing(Plan.Window window, Workers workers) {
    this.window = window;
    this.workers = workers;
    this.orderKeys = new Projection(window.orderBy().stream().map(SortKey::term).toList());
    this.calls = window.calls().stream().map(this::compile).toList();
  }

  public Flow apply(Flow input) {
    Batch rows = input.toBatch(window.input().schema(), workers);
    int size = rows.rows();
    if (size == 0) {
      return Flow.EMPTY;
    }
    KeyTable table = new KeyTable(window.partitionBy().stream().map(Term::type).toList());
    int[] partitionOf = table.insertAll(new Projection(window.partitionBy()).apply(rows), workers);
    int[] starts = starts(partitionOf, table.size());
    SortCodes codes =
        new SortCodes(size, workers)
            .then(new IntVector(Type.INT, size, partitionOf, null))
            .then(window.orderBy(), orderKeys.apply(rows).columns());
    int[] order = codes.order();
    boolean[] changes =
        window.calls().stream().anyMatch(Windowing::needsPeers)
            ? codes.changes(order)
            : new boolean[size];
    List<Morsel> morsels = new ArrayList<>();
    int first = 0;
    for (int end = 1; end < starts.length; end++) {
      if (starts[end] - starts[first] >= Vectors.BATCH_ROWS || end == starts.length - 1) {
        int[] own = Arrays.copyOfRange(starts, first, end + 1);
        long weight = (long) (starts[end] - starts[first]) * window.schema().size() * Long.BYTES;
        morsels.add(new Morsel(weight, () -> evaluate(Partitions.cut(rows, order, changes, own))));
        first = end;
      }
    }
    return new Flow(morsels).bundled(workers);
  }

  /** Where each partition will start, and then the row count. */
  private static int[] starts(int[] partitionOf, int partitions) {
    int[] starts = new int[partitions + 1];
    for (int partition : partitionOf) {
      starts[partition + 1]++;
    }
    for (int i = 1; i < starts.length; i++) {
      starts[i] += starts[i - 1];
    }
    return starts;
  }

  private BatchReader evaluate(Partitions partitions) {
    List<Vector> columns = new ArrayList<>(partitions.rows().columns());
    for (Function<Partitions, Vector> call : calls) {
      Cancellation.check();
      columns.add(call.apply(partitions));
    }
    return Flow.of(List.of(new Batch(partitions.size(), columns))).read();
  }

  private static boolean needsPeers(WindowCall call) {
    return call == WindowCall.Ranking.RANK
        || call == WindowCall.Ranking.DENSE_RANK
        || (call instanceof WindowCall.Framed framed && Frames.usesPeers(framed));
  }

  private Function<Partitions, Vector> compile(WindowCall call) {
    if (call instanceof WindowCall.Ranking ranking) {
      return partitions -> Positions.rank(ranking, partitions);
    } else if (call instanceof WindowCall.Ntile ntile) {
      return partitions -> Positions.ntile(ntile.buckets(), partitions);
    } else if (call instanceof WindowCall.Shift shift) {
      Kernel value = Kernels.compile(shift.value());
      return partitions -> Positions.shift(shift, value.evaluate(partitions.rows()), partitions);
    }
    WindowCall.Framed framed = (WindowCall.Framed) call;
    AggregateCall aggregate = framed.aggregate();
    CallInput input = new CallInput(aggregate);
    return partitions -> {
      Frames frames =
          Frames.of(
              framed,
              partitions,
              () ->
                  new RangeKey(
                      window.orderBy().get(0), orderKeys.apply(partitions.rows()).column(0)));
      Vector results =
          switch (aggregate.function()) {
            case PERCENTILE, COLLECT_LIST, COLLECT_SET ->
                new SlidingValues(aggregate, input, partitions.rows(), workers).over(frames);
            default -> new SlidingStates(aggregate, input, workers).over(partitions.rows(), frames);
          };
      return results.take(frames.frameOfRow(), partitions.size());
    };
  }
}
