package dev.millrace.engine.local.group;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.key.KeyTable;
import dev.millrace.engine.local.spill.Claim;
import dev.millrace.engine.local.spill.Footprint;
import dev.millrace.engine.local.term.Projection;
import dev.millrace.engine.local.vector.Spare;
import dev.millrace.engine.local.vector.Vectors;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * Runs a {@link Plan.Aggregate}. Each thread groups its own stretch of the rows, and the results
 * are merged in pairs. Groups come in the order of their first rows.
 */
public final class Grouping {
  /** A key's place in a hash table, and one call's state, with the room that they have to grow. */
  private static final long ENTRY_BYTES = 48;

  private static final long STATE_BYTES = 32;

  private final Plan.Aggregate aggregate;
  private final Workers workers;
  private final Projection keys;
  private final List<CallInput> inputs;

  public Grouping(Plan.Aggregate aggregate, Workers workers) {
    this.aggregate = aggregate;
    this.workers = workers;
    this.keys = new Projection(aggregate.keys());
    this.inputs = aggregate.calls().stream().map(CallInput::new).toList();
  }

  /** The groups, unless the claim is refused their memory. */
  public Optional<Batch> within(Claim claim, Flow input) {
    List<Groups> parts = input.until(claim::isRefused).feed(workers, () -> new Groups(claim::grow));
    return claim.isRefused() ? Optional.empty() : Optional.of(merged(parts));
  }

  Batch apply(Flow input) {
    return merged(input.feed(workers, () -> new Groups(bytes -> {})));
  }

  private Batch merged(List<Groups> lanes) {
    List<Groups> parts = lanes;
    while (parts.size() > 1) {
      List<Groups> round = parts;
      parts =
          workers.map(
              (round.size() + 1) / 2,
              pair ->
                  2 * pair + 1 == round.size()
                      ? round.get(2 * pair)
                      : round.get(2 * pair).absorb(round.get(2 * pair + 1)));
    }
    return parts.get(0).finish();
  }

  private final class Groups implements Consumer<Batch> {
    private final KeyTable table = new KeyTable(aggregate.keys().stream().map(Term::type).toList());
    private final List<Accumulator> accumulators =
        aggregate.calls().stream().map(call -> Accumulator.of(call, workers)).toList();

    private final Spare spare = new Spare();

    private final LongConsumer growth;
    private long countedGroups;
    private long countedValues;

    Groups(LongConsumer growth) {
      this.growth = growth;
      if (aggregate.keys().isEmpty()) {
        reserved(table.insert(new Batch(1, List.of())));
      }
    }

    @Override
    public void accept(Batch batch) {
      // With no keys, nothing is ever written over the zeros.
      int[] groups = spare.ints(batch.rows());
      Batch keyValues = keys.apply(batch);
      if (!aggregate.keys().isEmpty()) {
        reserved(table.insert(keyValues, groups));
      }
      for (int call = 0; call < inputs.size(); call++) {
        inputs.get(call).feed(batch, groups, accumulators.get(call)::add);
      }
      countGrowth(batch, keyValues);
    }

    /** Takes each new group, and each value that is held, to be as large as a row of the batch. */
    private void countGrowth(Batch batch, Batch keyValues) {
      long values = 0;
      for (Accumulator accumulator : accumulators) {
        values += accumulator.heldValues();
      }
      if (values > countedValues || table.size() > countedGroups) {
        long rowBytes = 2 * Math.max(Footprint.of(batch), Footprint.of(keyValues)) / batch.rows();
        growth.accept(
            (table.size() - countedGroups) * (rowBytes + ENTRY_BYTES + STATE_BYTES * inputs.size())
                + (values - countedValues) * (rowBytes + ENTRY_BYTES));
        countedGroups = table.size();
        countedValues = values;
      }
    }

    Groups absorb(Groups other) {
      int[] to = reserved(table.insertAll(other.table.keys(), workers));
      int[] from = Vectors.range(0, to.length);
      workers.map(
          accumulators.size(),
          to.length,
          call -> {
            accumulators.get(call).merge(other.accumulators.get(call), from, to, to.length);
            return call;
          });
      return this;
    }

    Batch finish() {
      int groups = table.size();
      List<List<Vector>> parts =
          workers.map(
              accumulators.size() + 1,
              groups,
              part ->
                  part == 0
                      ? table.keys().columns()
                      : List.of(accumulators.get(part - 1).finish(groups)));
      return new Batch(groups, parts.stream().flatMap(List::stream).toList());
    }

    private int[] reserved(int[] numbers) {
      for (Accumulator accumulator : accumulators) {
        accumulator.reserve(table.size());
      }
      return numbers;
    }
  }
}
