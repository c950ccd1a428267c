package dev.millrace.engine.local.join;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.expression.Kernels;
import dev.millrace.engine.local.expression.Selector;
import dev.millrace.engine.local.flow.Cancellation;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.term.Projection;
import dev.millrace.engine.local.vector.Spare;
import dev.millrace.engine.local.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Streams one side of a join past a table of the other. Columns are counted through the probe side
 * and then the build side.
 */
final class HashJoin {
  private final JoinTable table;
  private final int probeWidth;
  private final List<Term> conditions;
  private final Keep probeSide;
  private final Keep buildSide;
  private final Projection probeKeys;
  private final @Nullable Selector residual;
  private final List<Integer> residualColumns;
  private final List<Integer> outputs;

  /** Threads only ever set these, and they are read after all have ended. */
  private final boolean[] buildMatched;

  HashJoin(
      JoinTable table,
      int probeWidth,
      Keep probeSide,
      Keep buildSide,
      List<Term> conditions,
      List<Integer> outputs) {
    BitSet used = Terms.columns(conditions);
    this.table = table;
    this.probeWidth = probeWidth;
    this.conditions = conditions;
    this.probeSide = probeSide;
    this.buildSide = buildSide;
    this.probeKeys = new Projection(table.probeTerms());
    this.residual =
        conditions.isEmpty()
            ? null
            : Kernels.selector(Terms.onto(used).apply(Terms.and(conditions)));
    this.residualColumns = used.stream().boxed().toList();
    this.outputs = outputs;
    this.buildMatched = new boolean[buildSide == Keep.PAIRS ? 0 : table.rows().rows()];
  }

  /** The pairs, and the probe rows that are given on their own. */
  Flow probe(Flow input, Workers workers) {
    RangeIndex ranges = RangeIndex.of(table, conditions, probeWidth, workers);
    return input.expand(
        () -> {
          Function<Batch, int[]> finder = table.finder();
          Spare spare = new Spare();
          return batch -> new Matches(batch, finder.apply(probeKeys.apply(batch)), ranges, spare);
        });
  }

  /** The build rows that are given on their own, once everything has been probed. */
  Flow remainder(Schema probeSchema) {
    int[] rows = new int[buildMatched.length];
    return Flow.ofRanges(
        buildSide.select(buildMatched, rows),
        outputs.size(),
        (from, to) -> {
          int[] own = Arrays.copyOfRange(rows, from, to);
          List<Vector> columns = new ArrayList<>();
          for (int column : outputs) {
            columns.add(
                column < probeWidth
                    ? Vector.repeat(probeSchema.type(column), null, own.length)
                    : Vectors.refer(table.rows().column(column - probeWidth), own, own.length));
          }
          return new Batch(own.length, columns);
        });
  }

  /** One probe batch's result, in batches of a bounded size however many rows share a key. */
  private final class Matches implements BatchReader {
    private final Batch probe;
    private final int size;
    private final int[] keys;
    private final Spare spare;
    private final @Nullable Candidates candidates;
    private final boolean[] matched;
    private int row;
    private int doneInRow;
    private boolean ended;

    Matches(Batch probe, int[] keys, @Nullable RangeIndex ranges, Spare spare) {
      this.size = probe.rows();
      this.spare = spare;
      Candidates all = table.isUnique() ? null : table.candidates(keys, size);
      this.candidates = all == null || ranges == null ? all : ranges.narrow(all, probe);
      this.probe = probe;
      this.keys = keys;
      this.matched = new boolean[probeSide == Keep.PAIRS ? 0 : size];
    }

    @Override
    public @Nullable Batch next() {
      if (ended) {
        return null;
      }
      if (probeSide == Keep.OUTER && residual == null && table.isUnique()) {
        ended = true;
        Pairs all = new Pairs(Vectors.range(0, size), keys, size);
        markBuild(all);
        return output(all);
      }
      while (row < size) {
        Cancellation.check();
        Pairs pairs = candidates == null ? uniquePairs() : nextPairs(candidates);
        applyResidual(pairs);
        markBuild(pairs);
        for (int i = 0; probeSide != Keep.PAIRS && i < pairs.count; i++) {
          matched[pairs.probeRows[i]] = true;
        }
        if (pairs.count > 0 && !probeSide.excludesPairs() && !buildSide.excludesPairs()) {
          return output(pairs);
        }
      }
      ended = true;
      return probeSide == Keep.PAIRS ? null : loneProbeRows();
    }

    private Pairs uniquePairs() {
      int[] probeRows = spare.ints(size);
      int count = 0;
      for (int i = 0; i < size; i++) {
        int key = keys[i];
        probeRows[count] = i;
        keys[count] = key;
        count += ~key >>> 31;
      }
      row = size;
      return new Pairs(probeRows, keys, count);
    }

    private Pairs nextPairs(Candidates all) {
      Pairs pairs = new Pairs(Vectors.BATCH_ROWS);
      int count = 0;
      for (; row < size; row++) {
        int from = all.from[row] + doneInRow;
        int wanted = from == all.to[row] ? 0 : wanted(all.rows[from], all.to[row] - from);
        int taken = Math.min(wanted, Vectors.BATCH_ROWS - count);
        for (int i = 0; i < taken; i++) {
          pairs.probeRows[count] = row;
          pairs.buildRows[count++] = all.rows[from + i];
        }
        if (taken < wanted) {
          doneInRow += taken;
          break;
        }
        doneInRow = 0;
      }
      pairs.count = count;
      return pairs;
    }

    /** How many of the current row's remaining candidates can still change the result. */
    private int wanted(int first, int remaining) {
      if (probeSide.excludesPairs()) {
        return matched[row] ? 0 : residual == null ? 1 : remaining;
      }
      // Whoever marked a key's first row goes on to mark the rest.
      return buildSide.excludesPairs() && residual == null && doneInRow == 0 && buildMatched[first]
          ? 0
          : remaining;
    }

    private void applyResidual(Pairs pairs) {
      if (residual != null && pairs.count > 0) {
        int[] positions = new int[pairs.count];
        pairs.retain(
            positions,
            residual.select(pairs.gather(probe, table.rows(), residualColumns), positions));
      }
    }

    private void markBuild(Pairs pairs) {
      for (int i = 0; buildSide != Keep.PAIRS && i < pairs.count; i++) {
        if (pairs.buildRows[i] >= 0) {
          buildMatched[pairs.buildRows[i]] = true;
        }
      }
    }

    private Batch loneProbeRows() {
      Pairs lone = new Pairs(size);
      lone.count = probeSide.select(matched, lone.probeRows);
      Arrays.fill(lone.buildRows, -1);
      return output(lone);
    }

    private Batch output(Pairs pairs) {
      return pairs.gather(probe, table.rows(), outputs);
    }
  }
}
