package dev.millrace.testkit.differential;

import static dev.millrace.api.frame.Functions.coalesce;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.sum;
import static dev.millrace.api.frame.Functions.when;
import static dev.millrace.testkit.differential.LargePlans.MANY;
import static dev.millrace.testkit.differential.LargePlans.N;
import static dev.millrace.testkit.differential.LargePlans.TWO_ROWS;
import static dev.millrace.testkit.differential.LargePlans.assertLastColumn;
import static dev.millrace.testkit.differential.LargePlans.columns;
import static dev.millrace.testkit.differential.LargePlans.repeat;
import static dev.millrace.testkit.differential.LargePlans.table;
import static dev.millrace.testkit.differential.LargePlans.wide;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Plans that a loop makes wide, deep or repetitive give the right rows on both engines. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LargePlansTest {
  @Test
  void oneColumnIsChangedAThousandTimes() {
    assertLastColumn(
        repeat(MANY, TWO_ROWS, (frame, i) -> frame.withColumn("n", N.plus(1))), 1000L, 1010L);
  }

  @Test
  void aDeepPartStaysBehindItsGuard() {
    Expr deep = repeat(100, lit(100L).mod(N), (sum, i) -> sum.plus(1));
    assertLastColumn(TWO_ROWS.select(when(N.eq(0), -1).otherwise(deep).as("n")), -1L, 100L);
    assertLastColumn(TWO_ROWS.select(coalesce(when(N.eq(0), -1), deep).as("n")), -1L, 100L);
    assertLastColumn(TWO_ROWS.filter(N.ne(0).and(deep.gt(0))), 10L);
    assertLastColumn(TWO_ROWS.groupBy().pivot("id", List.of(2)).agg(sum(deep)), 100L);
    assertLastColumn(TWO_ROWS.select(sum(when(N.ne(0), deep)).over().as("n")), 100L, 100L);
  }

  @Test
  void conditionsAreChainedOverAThousandColumns() {
    Frame rows = wide(1L, 5L, null);
    assertLastColumn(
        rows.filter(columns().map(column -> column.eq(1)).reduce(Expr::and).orElseThrow()), 1L);
    assertLastColumn(
        rows.filter(columns().map(column -> column.gt(1)).reduce(Expr::or).orElseThrow()), 5L);
    assertLastColumn(rows.dropNulls(), 1L, 5L);
  }

  @Test
  void aFrameJoinsItselfFifteenTimes() {
    assertLastColumn(
        repeat(
            15,
            TWO_ROWS,
            (frame, i) ->
                frame
                    .join(frame.toDF("id", "m"), "id")
                    .select(col("id"), N.plus(col("m")).as("n"))),
        0L,
        10L << 15);
  }

  @Test
  void aFrameIsSplitAndUnitedTwentyTimes() {
    assertLastColumn(
        repeat(
            20,
            TWO_ROWS,
            (frame, i) ->
                frame
                    .filter(col("id").eq(1))
                    .withColumn("n", N.plus(1))
                    .union(frame.filter(col("id").ne(1)))),
        20L,
        10L);
  }

  @Test
  void twelveTablesAreJoinedByConditionsThatComeAfterwards() {
    List<List<Long>> keys = LongStream.range(0, 500).mapToObj(List::of).toList();
    Frame all =
        IntStream.of(0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9, 11)
            .mapToObj(i -> table(Schema.parse("k" + i + ": long"), keys))
            .reduce(Frame::crossJoin)
            .orElseThrow();
    Expr linked =
        IntStream.range(1, 12)
            .mapToObj(
                i -> col("k" + i).eq(i % 4 == 0 ? col("k" + (i - 1)).plus(1) : col("k" + (i - 1))))
            .reduce(Expr::and)
            .orElseThrow();
    assertLastColumn(all.filter(col("k0").multiply(2).gt(0).and(linked)).agg(count()), 497L);
  }
}
