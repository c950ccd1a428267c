package dev.millrace.engine.local.sort;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.spill.Division;
import dev.millrace.engine.local.spill.Holdings;
import dev.millrace.engine.local.spill.KeptRows;
import dev.millrace.engine.local.term.Projection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Sorts rows that do not fit in memory, by dividing them at the keys of a sample. Rows that tie
 * with such a bound get a part of their own, which needs no sorting, so no key has too many rows.
 */
final class SpilledSort {
  private static final int SAMPLED_BATCHES = 64;
  private static final int SAMPLED_ROWS = 2048;

  private final Plan.Sort sort;
  private final List<Integer> outputs;
  private final Projection keys;
  private final Schema keySchema;
  private final Division division;
  private final Workers oneThread;

  SpilledSort(Plan.Sort sort, List<Integer> outputs, Holdings holdings) {
    this.sort = sort;
    this.outputs = outputs;
    this.keys = new Projection(sort.terms());
    this.keySchema = Projection.schemaOf(sort.terms());
    this.division = new Division(holdings);
    this.oneThread = holdings.workers().oneThread();
  }

  Flow sorted(KeptRows rows) {
    Batch bounds = bounds(rows, division.partsFor(rows.cost()));
    List<KeptRows> parts =
        division.split(rows, 2 * bounds.rows() + 1, batch -> partOfRow(keys.apply(batch), bounds));
    List<Flow> flows = new ArrayList<>();
    for (int index = 0; index < parts.size(); index++) {
      KeptRows part = parts.get(index);
      if (index % 2 == 1 || part.rows() <= 1) {
        flows.add(KeptRows.flowOf(part.batches(), outputs));
      } else if (division.fits(part.cost())) {
        flows.add(
            division.later(
                List.of(part),
                (own, workers) -> new Sorter(sort, workers).inMemory(own.get(0).flow(), outputs)));
      } else {
        flows.add(sorted(part));
      }
    }
    return Flow.concat(flows);
  }

  /** At least one key and at most {@code count}, distinct and in order. */
  private Batch bounds(KeptRows rows, int count) {
    int batches = Math.min(SAMPLED_BATCHES, rows.batches().size());
    List<Batch> samples = new ArrayList<>();
    for (int index : spread(batches, rows.batches().size())) {
      Batch batch = rows.batches().get(index).read();
      int[] chosen = spread(Math.min(batch.rows(), SAMPLED_ROWS / batches), batch.rows());
      samples.add(keys.apply(batch, chosen, chosen.length));
    }
    Batch sample = oneThread.concatenate(keySchema, samples);
    Order order = order(sample);
    int[] firstOfTies = new int[sample.rows()];
    Arrays.setAll(
        firstOfTies,
        position -> order.changesAt(position) ? order.rows()[position] : firstOfTies[position - 1]);
    int[] bounds =
        IntStream.of(spread(Math.min(count, sample.rows()), sample.rows()))
            .map(position -> firstOfTies[position])
            .distinct()
            .toArray();
    return sample.take(bounds, bounds.length);
  }

  /**
   * Ties keep their order, so with the bounds put both before and after the rows, a row's part is
   * the number of bounds that a sort puts ahead of it.
   */
  private int[] partOfRow(Batch rows, Batch bounds) {
    int[] parts = new int[rows.rows()];
    int passed = 0;
    for (int position :
        order(oneThread.concatenate(keySchema, List.of(bounds, rows, bounds))).rows()) {
      int row = position - bounds.rows();
      if (row >= 0 && row < parts.length) {
        parts[row] = passed;
      } else {
        passed++;
      }
    }
    return parts;
  }

  private Order order(Batch values) {
    return new SortCodes(values.rows(), oneThread).then(sort.keys(), values.columns()).order();
  }

  /** The middles of {@code count} equal stretches of the numbers below {@code size}. */
  private static int[] spread(int count, int size) {
    return IntStream.range(0, count).map(i -> (int) ((2L * i + 1) * size / (2L * count))).toArray();
  }
}
