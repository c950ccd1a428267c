package dev.millrace.testkit.differential;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.max;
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
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The large plans for which Spark spends seconds on generating code. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LargePlansIT {
  @Test
  void eachOfAThousandColumnsReadsTheOneBefore() {
    assertLastColumn(
        repeat(
            MANY,
            TWO_ROWS.withColumn("c0", N),
            (frame, i) -> frame.withColumn("c" + (i + 1), col("c" + i).plus(1))),
        1000L,
        1010L);
  }

  @Test
  void aSortsOrderSurvivesHundredsOfSteps() {
    Frame sorted =
        table(Schema.parse("n: long"), LongStream.range(0, 50).mapToObj(List::of).toList())
            .orderBy(N.desc());
    assertLastColumn(
        repeat(300, sorted, (frame, i) -> frame.withColumn("n", N.plus(1)).filter(N.gt(0)))
            .offset(1)
            .limit(2),
        348L,
        347L);
  }

  /** The shorter chain is about the longest that Spark runs as one task. */
  @ParameterizedTest
  @ValueSource(ints = {28, 60})
  void rowsAreGroupedAgainAndAgain(int times) {
    assertLastColumn(
        repeat(
            times,
            TWO_ROWS.withColumn("text", lit("a")).select("id", "text", "n"),
            (frame, i) ->
                frame
                    .withColumn("id", col("id").plus(1))
                    .groupBy("id")
                    .agg(max("text").as("text"), sum(N.plus(1)).as("n"))),
        (long) times,
        times + 10L);
  }

  @Test
  void aThousandColumnsAreAddedUp() {
    Expr total = columns().reduce(Expr::plus).orElseThrow();
    assertLastColumn(wide(1L, 5L).select(total.as("n")), 1000L, 1004L);
    assertLastColumn(wide(1L, 5L).filter(total.gt(1000)).agg(sum(total).as("n")), 1004L);
  }

  @Test
  void choicesAreNestedAThousandDeep() {
    assertLastColumn(
        TWO_ROWS.select(
            repeat(MANY, lit(-1L), (rest, i) -> when(N.eq(i + 1), N.plus(i)).otherwise(rest))
                .as("n")),
        -1L,
        19L);
  }

  @Test
  void anExpressionAtTheLimitRunsAndOnePastItIsRefused() {
    Expr deepest = repeat(1198, N, (sum, i) -> sum.plus(1L));
    assertLastColumn(TWO_ROWS.agg(max(deepest)), 1208L);
    assertThatThrownBy(() -> deepest.plus(1).plus(1))
        .isInstanceOf(SchemaException.class)
        .hasMessageContaining("nested more than 1200 levels deep");
  }

  @Test
  void framesAreComparedOnAThousandColumns() {
    Frame rows = wide(1L, 5L, null);
    Frame others = wide(5L, null);
    assertLastColumn(rows.except(others), 1L);
    assertLastColumn(rows.join(others, rows.columns()), 5L);
    assertLastColumn(rows.dropDuplicates("c0"), 1L);
  }
}
