package dev.millrace.engine.local.group;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.key.KeyTable;
import dev.millrace.engine.local.vector.Spare;
import dev.millrace.engine.local.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Counts distinct values, by keeping one table of (group, value) for all groups. */
final class DistinctCount implements Accumulator {
  private final KeyTable pairs;
  private final Workers workers;
  private final Spare spare = new Spare();

  DistinctCount(AggregateCall call, Workers workers) {
    this.workers = workers;
    this.pairs =
        new KeyTable(
            Stream.concat(Stream.of(Type.INT), call.arguments().stream().map(Term::type)).toList());
  }

  @Override
  public void reserve(int groups) {}

  @Override
  public void add(int[] groups, Batch arguments) {
    pairs.insert(
        paired(groups, arguments.rows(), arguments.columns()), spare.ints(arguments.rows()));
  }

  @Override
  public void merge(Accumulator other, int[] from, int[] to, int count) {
    Batch added = ((DistinctCount) other).pairs.keys();
    int[] groups = Vectors.gather(to, ((IntVector) added.column(0)).values(), added.rows());
    pairs.insertAll(
        paired(groups, added.rows(), added.columns().subList(1, added.columns().size())), workers);
  }

  @Override
  public long heldValues() {
    return pairs.size();
  }

  private static Batch paired(int[] groups, int rows, List<Vector> values) {
    List<Vector> columns = new ArrayList<>(values);
    columns.add(0, new IntVector(Type.INT, rows, groups, null));
    return new Batch(rows, columns);
  }

  @Override
  public Vector finish(int groups) {
    Batch distinct = pairs.keys();
    int[] groupOf = ((IntVector) distinct.column(0)).values();
    Vector[] nullable =
        distinct.columns().stream().filter(column -> column.nulls() != null).toArray(Vector[]::new);
    long[] counts = new long[groups];
    for (int row = 0; row < distinct.rows(); row++) {
      boolean whole = true;
      for (Vector column : nullable) {
        whole &= !column.isNull(row);
      }
      counts[groupOf[row]] += whole ? 1 : 0;
    }
    return new LongVector(Type.LONG, groups, counts, null);
  }
}
