package dev.millrace.examples.tpch.bench;

import dev.millrace.api.batch.BatchReader;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a result when contenders are compared: its row count and a sum for each column, in any
 * order of rows and columns. Sums of doubles depend on their order, so close ones agree.
 */
public record Digest(long rows, List<Double> sums) {
  /** For work that has no result. */
  public static final Digest NONE = new Digest(0, List.of());

  private static final double TOLERANCE = 1e-6;

  /**
   * Smaller sums get the tolerance of this one, since decimal quotients are rounded to six places.
   */
  private static final double SMALL = 10;

  public Digest {
    sums = sums.stream().sorted().toList();
  }

  /** Numbers count as themselves, and other values as a hash of their text. */
  public static Digest of(List<? extends List<?>> rows) {
    return of(rows.iterator());
  }

  private static Digest of(Iterator<? extends List<?>> rows) {
    long count = 0;
    double[] sums = {};
    while (rows.hasNext()) {
      List<?> row = rows.next();
      sums = count++ == 0 ? new double[row.size()] : sums;
      for (int column = 0; column < sums.length; column++) {
        sums[column] += weight(row.get(column));
      }
    }
    return new Digest(count, Arrays.stream(sums).boxed().toList());
  }

  static Digest of(BatchReader reader) {
    try (reader) {
      Stream<List<?>> rows =
          Stream.iterate(reader.next(), Objects::nonNull, unused -> reader.next())
              .flatMap(batch -> IntStream.range(0, batch.rows()).mapToObj(batch::row));
      return of(rows.iterator());
    }
  }

  public Digest plus(Digest other) {
    return new Digest(
        rows + other.rows, Stream.concat(sums.stream(), other.sums.stream()).toList());
  }

  boolean agreesWith(Digest other) {
    return rows == other.rows
        && sums.size() == other.sums.size()
        && IntStream.range(0, sums.size())
            .allMatch(
                index ->
                    Math.abs(sums.get(index) - other.sums.get(index))
                        <= TOLERANCE * Math.max(SMALL, Math.abs(sums.get(index))));
  }

  private static double weight(@Nullable Object value) {
    if (value instanceof Number number) {
      return number.doubleValue();
    }
    if (value instanceof LocalDate date) {
      return (double) date.toEpochDay();
    }
    return value == null ? 0 : Math.floorMod(value.toString().hashCode(), 1009);
  }
}
