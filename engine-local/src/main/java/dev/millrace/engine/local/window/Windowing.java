package dev.millrace.engine.local.window;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import dev.millrace.api.optimize.Terms;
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
import dev.millrace.engine.local.sort.HeldRows;
import dev.millrace.engine.local.sort.Order;
import dev.millrace.engine.local.sort.SortCodes;
import dev.millrace.engine.local.spill.Division;
import dev.millrace.engine.local.spill.Holdings;
import dev.millrace.engine.local.spill.KeptRows;
import dev.millrace.engine.local.spill.KeyHash;
import dev.millrace.engine.local.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs a {@link Plan.Window}. One sort lines the rows up, and then each thread takes a stretch of
 * whole partitions. Partitions come in the order of their first rows.
 */
public final class Windowing {
  private final Plan.Window window;
  private final Workers workers;
  private final List<Integer> wanted;

  /**
   * The input's columns that the calls read or the result has; the calls are compiled over these.
   */
  private final BitSet carried = new BitSet();

  private final List<Function<Partitions, Vector>> calls = new ArrayList<>();

  /** The positions of the outputs among the carried columns and then the calls. */
  private final List<Integer> outputs = new ArrayList<>();

  /** For the columns {@code wanted} of the window's result. */
  public Windowing(Plan.Window window, List<Integer> wanted, Workers workers) {
    this.window = window;
    this.workers = workers;
    this.wanted = wanted;
    int width = window.input().schema().size();
    wanted.forEach(carried::set);
    carried.clear(width, window.schema().size());
    for (WindowCall call : window.calls()) {
      carried.or(Terms.columns(call.terms()));
      if (call instanceof WindowCall.Framed framed && Frames.usesKey(framed)) {
        carried.or(window.orderBy().get(0).term().columns());
      }
    }
    for (WindowCall call : window.calls()) {
      calls.add(compile(call.mapTerms(Terms.onto(carried))));
    }
    for (int column : wanted) {
      outputs.add(carried.get(0, column).cardinality() + Math.max(0, column - width));
    }
  }

  public Flow apply(Supplier<Flow> input, Holdings holdings) {
    KeptRows rows = holdings.hold(window.input().schema(), input);
    if (!rows.isSpilled()) {
      return inMemory(rows.flow().bundled(workers));
    }
    return new Division(holdings)
        .byKeys(
            List.of(rows),
            List.of(new KeyHash(window.partitionBy())),
            (parts, own) -> new Windowing(window, wanted, own).inMemory(parts.get(0).flow()));
  }

  private Flow inMemory(Flow input) {
    List<Term> keys = new ArrayList<>(window.partitionBy());
    window.orderBy().forEach(key -> keys.add(key.term()));
    List<Term> columns =
        Terms.columnsAt(window.input().schema(), carried.stream().boxed().toList());
    HeldRows rows = new HeldRows(input, keys, columns, workers);
    int size = rows.size();
    if (size == 0) {
      return Flow.EMPTY;
    }
    int partitionKeys = window.partitionBy().size();
    KeyTable table = new KeyTable(window.partitionBy().stream().map(Term::type).toList());
    int[] partitionOf =
        table.insertAll(new Batch(size, rows.keys().subList(0, partitionKeys)), workers);
    int[] starts = starts(partitionOf, table.size());
    Order order =
        new SortCodes(size, workers)
            .then(new IntVector(Type.INT, size, partitionOf, null))
            .then(window.orderBy(), rows.keys().subList(partitionKeys, keys.size()))
            .order();
    List<Morsel> morsels = new ArrayList<>();
    int first = 0;
    for (int end = 1; end < starts.length; end++) {
      if (starts[end] - starts[first] >= Vectors.BATCH_ROWS || end == starts.length - 1) {
        int[] own = Arrays.copyOfRange(starts, first, end + 1);
        long weight = (long) (starts[end] - starts[first]) * window.schema().size() * Long.BYTES;
        morsels.add(new Morsel(weight, () -> evaluate(new Partitions(rows, order, own))));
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
    return Flow.of(List.of(new Batch(partitions.size(), columns).select(outputs))).read();
  }

  private RangeKey rangeKey(Partitions partitions) {
    SortKey key = window.orderBy().get(0);
    return new RangeKey(
        key, Kernels.compile(Terms.onto(carried).apply(key.term())).evaluate(partitions.rows()));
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
      Frames frames = Frames.of(framed, partitions, () -> rangeKey(partitions));
      Vector results =
          switch (aggregate.function()) {
            case PERCENTILE, COLLECT_LIST, COLLECT_SET, MODE, LISTAGG ->
                new SlidingValues(aggregate, input, partitions.rows(), workers).over(frames);
            case COUNT,
                COUNT_DISTINCT,
                SUM,
                AVG,
                MIN,
                MAX,
                MIN_BY,
                MAX_BY,
                STDDEV_SAMP,
                STDDEV_POP,
                VAR_SAMP,
                VAR_POP,
                CORR ->
                new SlidingStates(aggregate, input, workers).over(partitions.rows(), frames);
          };
      return results.take(frames.frameOfRow(), partitions.size());
    };
  }
}
