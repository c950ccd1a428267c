package dev.millrace.engine.local.flow;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.engine.local.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rows on their way through a pipeline: morsels that threads read side by side, and that give the
 * rows' order when put end to end. Nothing happens until a flow is read. A grouping that outgrows
 * its memory reads its input again.
 */
public record Flow(List<Morsel> morsels) {
  public static final Flow EMPTY = new Flow(List.of());

  private static final long LIGHTEST_MORSEL = 256 << 10;
  private static final long HEAVIEST_BUNDLE = 4 << 20;
  private static final int MORSELS_PER_THREAD = 8;

  /** The rows of batches in memory. */
  public static Flow of(List<Batch> batches) {
    List<Morsel> morsels = new ArrayList<>();
    for (Batch batch : batches) {
      morsels.addAll(
          ofRanges(
                  batch.rows(),
                  batch.columns().size(),
                  (from, to) -> Vectors.slice(batch, from, to))
              .morsels);
    }
    return new Flow(morsels);
  }

  /** Rows that {@code ranges} makes on demand, a batch at a time. */
  public static Flow ofRanges(int rows, int columns, Ranges ranges) {
    // Cutting a batch copies it, which one of a tolerable size is not worth.
    int step = rows <= 8 * Vectors.BATCH_ROWS ? rows : Vectors.BATCH_ROWS;
    List<Morsel> morsels = new ArrayList<>();
    for (long start = 0; start < rows; start += step) {
      int from = (int) start;
      int to = (int) Math.min(rows, start + step);
      morsels.add(
          new Morsel(
              (long) (to - from) * Math.max(1, columns) * Long.BYTES,
              () -> BatchReader.of(List.of(ranges.rows(from, to)))));
    }
    return new Flow(morsels);
  }

  /** Makes the rows from {@code from} up to {@code to}. */
  @FunctionalInterface
  public interface Ranges {
    Batch rows(int from, int to);
  }

  public static Flow concat(List<Flow> flows) {
    return new Flow(flows.stream().flatMap(flow -> flow.morsels.stream()).toList());
  }

  /** Puts light morsels together, so that a small input needs no second thread. */
  public Flow bundled(Workers workers) {
    long share = weight() / ((long) workers.threads() * MORSELS_PER_THREAD);
    long target = Math.max(LIGHTEST_MORSEL, Math.min(HEAVIEST_BUNDLE, share));
    List<Morsel> bundles = new ArrayList<>();
    int first = 0;
    long weight = 0;
    for (int i = 0; i < morsels.size(); i++) {
      weight += morsels.get(i).weight();
      if (weight >= target || i == morsels.size() - 1) {
        List<Morsel> bundle = morsels.subList(first, i + 1);
        bundles.add(new Morsel(weight, () -> ChainReader.of(bundle)));
        first = i + 1;
        weight = 0;
      }
    }
    return new Flow(bundles);
  }

  /** Changes each batch. Every morsel gets a step of its own, which may therefore keep state. */
  public Flow map(Supplier<UnaryOperator<Batch>> steps) {
    return expand(() -> steps.get().andThen(batch -> BatchReader.of(List.of(batch))));
  }

  /** As {@link #map}, with any number of batches for each batch. */
  public Flow expand(Supplier<Function<Batch, BatchReader>> steps) {
    List<Morsel> expanded = new ArrayList<>(morsels.size());
    for (Morsel morsel : morsels) {
      expanded.add(
          new Morsel(
              morsel.weight(),
              () -> {
                Function<Batch, BatchReader> step = steps.get();
                return ChainReader.expanding(morsel.opener().get(), step);
              }));
    }
    return new Flow(expanded);
  }

  /** The rows in order, made on the reader's thread. */
  public BatchReader read() {
    return ChainReader.of(morsels);
  }

  /** The rows in order, made a little ahead of the reader. */
  public BatchReader stream(Workers workers) {
    return Math.min(morsels.size(), workers.threads()) <= 1 ? read() : readAhead(workers);
  }

  /** The rows in order, none of them made on the reader's thread. */
  public BatchReader readAhead(Workers workers) {
    return new ReadAhead(morsels, workers);
  }

  /** All rows in order. */
  public List<Batch> toList(Workers workers) {
    return toList(workers, batch -> batch);
  }

  /** What {@code keeper} makes of each batch, in order. */
  public <T> List<T> toList(Workers workers, Function<Batch, T> keeper) {
    List<T> all = new ArrayList<>();
    workers
        .map(
            morsels.size(),
            index -> {
              List<T> batches = new ArrayList<>();
              morsels.get(index).forEach(batch -> batches.add(keeper.apply(batch)));
              return batches;
            })
        .forEach(all::addAll);
    return all;
  }

  /** The rows that come before {@code ended} holds. */
  public Flow until(BooleanSupplier ended) {
    List<Morsel> cut = new ArrayList<>(morsels.size());
    for (Morsel morsel : morsels) {
      cut.add(
          new Morsel(
              morsel.weight(),
              () -> {
                BatchReader rows =
                    ended.getAsBoolean() ? BatchReader.of(List.of()) : morsel.opener().get();
                return new BatchReader() {
                  @Override
                  public @Nullable Batch next() {
                    return ended.getAsBoolean() ? null : rows.next();
                  }

                  @Override
                  public void close() {
                    rows.close();
                  }
                };
              }));
    }
    return new Flow(cut);
  }

  /**
   * Feeds one unbroken stretch of the rows to each of a few sinks, and returns those in order;
   * there is always one. Which rows meet does not depend on timing, so even sums of doubles are
   * repeatable.
   */
  public <S extends Consumer<Batch>> List<S> feed(Workers workers, Supplier<S> sinks) {
    int lanes = Math.max(1, Math.min(workers.threads(), morsels.size()));
    double laneWeight = (double) (weight() + morsels.size()) / lanes;
    int[] laneOf = new int[morsels.size()];
    double before = 0;
    for (int i = 0; i < laneOf.length; i++) {
      double weight = morsels.get(i).weight() + 1.0;
      laneOf[i] = Math.min(lanes - 1, (int) ((before + weight / 2) / laneWeight));
      before += weight;
    }
    return workers.map(
        lanes,
        lane -> {
          S sink = sinks.get();
          for (int i = 0; i < laneOf.length; i++) {
            if (laneOf[i] == lane) {
              Cancellation.check();
              morsels.get(i).forEach(sink);
            }
          }
          return sink;
        });
  }

  private long weight() {
    return morsels.stream().mapToLong(Morsel::weight).sum();
  }
}
