package dev.millrace.engine.local.join;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.flow.Morsel;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.spill.Division;
import dev.millrace.engine.local.spill.Holdings;
import dev.millrace.engine.local.spill.KeptRows;
import dev.millrace.engine.local.spill.KeyHash;
import dev.millrace.engine.local.term.Equality;
import dev.millrace.engine.local.term.Projection;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/**
 * A join of two sides, in memory or in parts. Columns are counted through the probe side and then
 * the build side.
 *
 * @param keys each with its left term over the probe side alone, and its right over the build side
 */
record BinaryJoin(
    Side probe, Side build, List<Equality> keys, List<Term> residual, List<Integer> outputs) {
  record Side(Schema schema, Keep keep) {}

  /** Streams rows past a table. The pairs are held if rows of the table must follow them. */
  Flow inMemory(JoinTable table, Supplier<Flow> rows, Holdings holdings) {
    Workers workers = holdings.workers();
    HashJoin join = hashJoin(table);
    if (build.keep() == Keep.PAIRS) {
      return join.probe(rows.get(), workers);
    }
    Schema both = probe.schema().plus(build.schema().fields());
    KeptRows pairs =
        holdings.consume(
            () -> join.probe(rows.get(), workers),
            flow ->
                KeptRows.toReread(
                    Projection.schemaOf(Terms.columnsAt(both, outputs)),
                    flow,
                    holdings.claim(),
                    workers));
    return Flow.concat(List.of(pairs.flow(), join.remainder(probe.schema()))).bundled(workers);
  }

  /** For a build side that does not fit in memory. */
  Flow spilled(KeptRows large, Supplier<Flow> rows, Holdings holdings) {
    KeptRows other = holdings.hold(probe.schema(), rows);
    if (!other.isSpilled()) {
      BinaryJoin swapped = swapped();
      return swapped.inMemory(
          new JoinTable(other.toBatch(holdings.workers()), swapped.keys), large::flow, holdings);
    }
    List<Boolean> nullSafe = keys.stream().map(Equality::nullSafe).toList();
    return new Division(holdings)
        .byKeys(
            List.of(other, large),
            List.of(
                new KeyHash(keys.stream().map(Equality::left).toList(), nullSafe),
                new KeyHash(keys.stream().map(Equality::right).toList(), nullSafe)),
            (parts, workers) ->
                parts.get(0).cost() < parts.get(1).cost()
                    ? swapped().ofParts(parts.get(1), parts.get(0), workers)
                    : ofParts(parts.get(0), parts.get(1), workers));
  }

  /** One thread reads the pairs and then the table's own rows, so nothing is held in between. */
  private Flow ofParts(KeptRows streamed, KeptRows built, Workers workers) {
    return new Flow(
        List.of(
            new Morsel(
                streamed.bytes(),
                () -> {
                  HashJoin join = hashJoin(new JoinTable(built.toBatch(workers), keys));
                  Flow remainder =
                      new Flow(List.of(new Morsel(0, () -> join.remainder(probe.schema()).read())));
                  return Flow.concat(List.of(join.probe(streamed.flow(), workers), remainder))
                      .read();
                })));
  }

  private HashJoin hashJoin(JoinTable table) {
    return new HashJoin(
        table, probe.schema().size(), probe.keep(), build.keep(), residual, outputs);
  }

  private BinaryJoin swapped() {
    int width = probe.schema().size();
    IntUnaryOperator moved =
        column -> column < width ? column + build.schema().size() : column - width;
    return new BinaryJoin(
        build,
        probe,
        keys.stream().map(key -> new Equality(key.right(), key.left(), key.nullSafe())).toList(),
        residual.stream().map(condition -> Terms.move(condition, moved)).toList(),
        outputs.stream().map(moved::applyAsInt).toList());
  }
}
