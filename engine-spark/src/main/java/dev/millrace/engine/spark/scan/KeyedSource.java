package dev.millrace.engine.spark.scan;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.Estimate;
import dev.millrace.api.optimize.KeyFilter;
import dev.millrace.api.optimize.KeySet;
import dev.millrace.api.optimize.KeySieve;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.broadcast.Broadcast;

/** A source whose splits leave out rows that a join is known to have no match for. */
public record KeyedSource(Source source, List<Keys> keys) implements Source {
  /**
   * The keys that one column may have.
   *
   * @param share a guess at the share of rows that have them
   */
  public record Keys(int column, Broadcast<KeySet> set, double share) implements Serializable {
    public Keys at(int other) {
      return new Keys(other, set, share);
    }

    KeyFilter filter() {
      return new KeyFilter(column, set.value());
    }
  }

  public static KeyedSource of(Source source, Keys keys) {
    Source all = source instanceof KeyedSource keyed ? keyed.source : source;
    List<Keys> earlier = source instanceof KeyedSource keyed ? keyed.keys : List.of();
    return new KeyedSource(
        all.narrowed(keys.filter().bounds(source.schema())),
        Stream.concat(earlier.stream(), Stream.of(keys)).toList());
  }

  public Estimate estimate() {
    Estimate all = Estimate.of(source);
    return new Estimate(
        keys.stream().mapToDouble(Keys::share).reduce(all.rows(), (a, b) -> a * b),
        all.unfiltered());
  }

  @Override
  public String name() {
    return source.name();
  }

  @Override
  public Schema schema() {
    return source.schema();
  }

  @Override
  public long estimatedBytes() {
    return source.estimatedBytes();
  }

  @Override
  public List<Split> splits(ScanRequest request) {
    List<Term> hints = new ArrayList<>(request.filters());
    keys.forEach(column -> hints.addAll(column.filter().bounds(schema())));
    List<Keys> read =
        keys.stream()
            .map(column -> column.at(request.columns().indexOf(column.column())))
            .filter(column -> column.column() >= 0)
            .toList();
    return source.splits(new ScanRequest(request.columns(), hints)).stream()
        .<Split>map(split -> new Sieved(split, read, request.columns().size()))
        .toList();
  }

  private record Sieved(Split split, List<Keys> keys, int width) implements Split {
    @Override
    public BatchReader open() {
      KeySieve sieve = new KeySieve(keys.stream().map(Keys::filter).toList());
      int[] columns = IntStream.range(0, width).toArray();
      return split.open(
          batch -> {
            int[] rows = new int[batch.rows()];
            Arrays.setAll(rows, row -> row);
            int count = sieve.retain(batch, rows);
            return count == 0 ? new Batch(0, List.of()) : batch.take(columns, rows, count);
          });
    }

    @Override
    public long estimatedBytes() {
      return split.estimatedBytes();
    }
  }
}
