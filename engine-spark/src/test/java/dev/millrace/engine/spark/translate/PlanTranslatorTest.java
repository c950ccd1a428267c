package dev.millrace.engine.spark.translate;

import static dev.millrace.api.frame.Functions.array;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.concat;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.map;
import static dev.millrace.api.frame.Functions.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.engine.spark.SparkEngineProvider;
import dev.millrace.engine.spark.value.SparkTypes;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PlanTranslatorTest {
  private static final int STEPS = 500;

  @SuppressWarnings("unchecked")
  private final Engine<Dataset<Row>> engine =
      (Engine<Dataset<Row>>) new SparkEngineProvider().open(EngineRequest.defaults());

  private final Frame one =
      Frame.of(
          "one",
          new Plan.Scan(MemorySource.ofRows("one", Schema.parse("n: long"), List.of(List.of(1L)))),
          engine::rows);

  @AfterEach
  void closeEngine() {
    engine.close();
  }

  @Test
  void theResultHasExactlyThePlansNamesAndTypes() {
    Frame odd =
        one.select(
            col("n").as("a.b"),
            col("n").as("a.b"),
            array(lit(1)).as("`"),
            struct(lit("x").as("s")),
            map(lit(1), lit(2)));

    assertThat(engine.evaluate(odd.plan()).schema().asNullable())
        .isEqualTo(SparkTypes.toSpark(odd.schema()));
  }

  @Test
  void independentColumnsBecomeOneProjection() {
    Frame wide = one;
    for (int step = 0; step < STEPS; step++) {
      wide = wide.withColumn("c" + step, col("n").plus(step));
    }

    assertThat(engine.evaluate(wide.plan()).queryExecution().analyzed().treeString().lines())
        .hasSizeLessThan(5);
    assertThat(wide.first().orElseThrow().getLong("c499")).isEqualTo(500);
  }

  @Test
  void aLongChainOnOneColumnRuns() {
    Frame deep = one;
    for (int step = 0; step < STEPS; step++) {
      deep = deep.withColumn("n", col("n").plus(1));
    }

    assertThat(deep.first().orElseThrow().getLong("n")).isEqualTo(501);
  }

  @Test
  void aLongChainOfColumnsThatBuildOnEachOtherRuns() {
    Frame deep = one.withColumn("c0", col("n"));
    for (int step = 1; step <= STEPS; step++) {
      deep = deep.withColumn("c" + step, col("c" + (step - 1)).plus(1));
    }

    assertThat(deep.first().orElseThrow().getLong("c500")).isEqualTo(501);
  }

  @Test
  void anErrorNamesTheExpressionAndTheValueWithoutSparksAdvice() {
    Frame bad =
        one.withColumn("code", concat(lit("x"), col("n"))).select(col("code").cast(Type.INT));

    assertThatThrownBy(bad::collectAsList)
        .hasMessage(
            "Cannot compute CAST(code AS INT): The value 'x1' of the type \"STRING\" cannot be cast to \"INT\" because it is malformed."
                + " Clean the value first, or use tryCast or tryToTimestamp to get null instead.");
  }

  @Test
  void anUnknownFailureIsLeftAsItIs() {
    RuntimeException unknown = new IllegalStateException(new IOException("disk"));
    MillraceException ours = new MillraceException("bad row");

    assertThat(SparkErrors.translate(unknown)).isSameAs(unknown);
    assertThat(SparkErrors.translate(new IllegalStateException(ours))).isSameAs(ours);
  }
}
