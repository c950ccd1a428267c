package dev.millrace.runtime.check;

import static dev.millrace.api.frame.Functions.*;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.Check;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Window;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The checks that compare a row's key with other rows. */
final class Keys {
  private static final String ROWS = "__rows";

  private Keys() {}

  /** How many rows break a key, from one grouping. */
  static long violations(Check.Key key, Frame whole) {
    Expr complete = complete(key.columns());
    Expr broken =
        key.required() ? col(ROWS).gt(1).or(not(complete)) : col(ROWS).gt(1).and(complete);
    return (Long)
        requireNonNull(
            Frames.aggregate(
                    counts(key, whole).filter(broken), List.of(coalesce(sum(ROWS), lit(0L))))
                .get(0));
  }

  static Frame flagRepeated(Frame rows, Check.Key key, Frame whole, String flag) {
    Frame repeated = Frames.select(counts(key, whole).filter(col(ROWS).gt(1)), key.columns());
    Frame marked = markMatches(rows, key.columns(), repeated, flag);
    return key.required()
        ? marked.withColumn(flag, col(flag).or(not(complete(key.columns()))))
        : marked;
  }

  /**
   * Adds a column that is true unless the row is alone with each of its keys in the first batch
   * that could give that key a row. With {@code rejectsCount}, that is the first batch that has the
   * key.
   */
  static Frame flagLate(Frame rows, List<Check.Key> keys, boolean rejectsCount, String flag) {
    Frame marked = rows.withColumn(flag, lit(false));
    Expr batch = col(Frames.BATCH);
    for (Check.Key key : keys) {
      List<String> inBatch =
          Stream.concat(key.columns().stream(), Stream.of(Frames.BATCH)).toList();
      Expr isAlone = col(ROWS).eq(1);
      Expr first =
          min(rejectsCount ? batch : when(isAlone, batch))
              .over(Window.partitionBy(Frames.columns(key.columns())));
      marked =
          marked
              .withColumn(ROWS, count().over(Window.partitionBy(Frames.columns(inBatch))))
              .withColumn(
                  flag,
                  col(flag)
                      .or(complete(key.columns()).and(not(isAlone.and(batch.eqNullSafe(first))))));
    }
    return marked;
  }

  static Frame flagDangling(Frame rows, Check.Reference reference, Frame input, String flag) {
    return markMatches(
            rows,
            reference.columns(),
            Frames.select(input, reference.inputColumns()).distinct(),
            flag)
        .withColumn(flag, not(col(flag)).and(complete(reference.columns())));
  }

  /**
   * Adds a column that says whether the row's {@code columns} equal a row of {@code keys}, which
   * has no repeats.
   */
  private static Frame markMatches(Frame rows, List<String> columns, Frame keys, String flag) {
    List<String> others = Frames.hidden(keys.schema().names());
    Expr match =
        IntStream.range(0, columns.size())
            .mapToObj(i -> col(columns.get(i)).eq(col(others.get(i))))
            .reduce(Expr::and)
            .orElseThrow();
    return rows.join(Frames.hide(keys), match, JoinType.LEFT)
        .withColumn(flag, col(others.get(0)).isNotNull())
        .drop(others.toArray(String[]::new));
  }

  private static Frame counts(Check.Key key, Frame whole) {
    return whole.groupBy(Frames.columns(key.columns())).agg(count().as(ROWS));
  }

  private static Expr complete(List<String> columns) {
    return columns.stream().map(column -> col(column).isNotNull()).reduce(Expr::and).orElseThrow();
  }
}
