package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.currentTimestamp;
import static dev.millrace.api.frame.Functions.max;
import static dev.millrace.runtime.Transforms.copying;
import static dev.millrace.runtime.Transforms.keyed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Check;
import dev.millrace.api.DatasetName;
import dev.millrace.api.KeySpec;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.WriteMode;
import dev.millrace.runtime.check.CheckResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks that are added or loosened later, or that read the clock. */
class ChangedChecksTest extends ProjectTestBase {
  private static final DatasetName REJECTS = new DatasetName("rejects");

  @BeforeEach
  void start() {
    project = TestProject.inMemory(folder).write("raw/1.csv", "id,n", "1,1", "2,-2", "3,-30");
  }

  private static List<Check> above(int least) {
    return List.of(Check.that("high", col("n").gt(least)).orQuarantine("rejects"));
  }

  private static TransformBuilder copy() {
    return copying("out", "raw").output("out").incremental();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void newCheckMovesStoredRowsToItsQuarantineAlone(boolean incremental) {
    Supplier<TransformBuilder> merged =
        () ->
            incremental
                ? keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id")).incremental()
                : keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id"));
    project.with(merged.get()).run();

    TransformResult result = project.with(merged.get().checks(above(0))).run().transform("out");

    assertThat(result.reason()).isEqualTo("its checks changed");
    assertThat(project.rows("out")).containsExactly("1|1");
    assertThat(project.rows("rejects")).containsExactly("2|-2|high", "3|-30|high");
    assertThat(project.run().transform("out").status()).isEqualTo(Status.CURRENT);
  }

  @Test
  void newCheckThatFailsIsJudgedOnTheStoredRows() {
    project.with(copy()).run();

    project.with(copy().checks(List.of(Check.that("positive", col("n").gt(0)))));

    assertThat(project.failure("out")).contains("'positive' failed", "2 rows");
    project.millrace.datasets().delete(new DatasetName("out"), col("n").lt(0));
    assertThat(project.run().transform("out").incremental()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void releaseMovesTheRowsThatNowPassInOneCommit(boolean onInput) {
    Function<Integer, TransformBuilder> checked =
        least -> onInput ? copy().inputChecks("raw", above(least)) : copy().checks(above(least));
    project.with(checked.apply(0)).run();
    project.with(checked.apply(-10)).write("raw/2.csv", "id,n", "4,4");

    assertThat(project.millrace.release(REJECTS).succeeded()).isTrue();

    assertThat(project.rows("out")).containsExactly("1|1", "2|-2");
    assertThat(project.rows("rejects")).containsExactly("3|-30|high");
    project.run();
    assertThat(project.rows("out")).containsExactly("1|1", "2|-2", "4|4");
    assertThat(project.rows("rejects")).containsExactly("3|-30|high");
  }

  @Test
  void releaseNeverPutsAnOlderRowOverALaterOne() {
    Function<Integer, TransformBuilder> merged =
        least ->
            keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id"))
                .incremental()
                .checks(above(least));
    project.with(merged.apply(0)).run();
    project.write("raw/2.csv", "id,n", "2,20").run();

    project.with(merged.apply(-99)).millrace.release(REJECTS);

    assertThat(project.rows("out")).containsExactly("1|1", "2|20", "3|-30");
    assertThat(project.rows("rejects")).containsExactly("2|-2|high");
  }

  @Test
  void quarantineOfADerivedDatasetIsNotReleased() {
    project.with(copying("out", "raw").output("out").checks(above(0))).run();

    assertThatThrownBy(() -> project.millrace.release(REJECTS))
        .hasMessageContaining("judges those rows again whenever it runs");
  }

  @ParameterizedTest
  @CsvSource({"false, false", "true, false", "true, true"})
  void freshnessIsJudgedWhenTheFeedHasDied(boolean incremental, boolean onInput)
      throws InterruptedException {
    Instant deadline = Instant.now().plusSeconds(1);
    List<Check> fresh = List.of(Check.aggregate("fresh", max("ts").gt(currentTimestamp())));
    project.store("in", WriteMode.OVERWRITE, "ts: timestamp", List.of(List.of(deadline)));
    TransformBuilder copy = copying("out", "in").output("out");
    copy = incremental ? copy.incremental() : copy;
    project.with(onInput ? copy.inputChecks("in", fresh) : copy.checks(fresh)).run();

    Thread.sleep(Math.max(0, Duration.between(Instant.now(), deadline).toMillis()) + 1);

    assertThat(project.failure("out")).contains("'fresh' failed");
  }

  @Test
  void checkJudgesTheStoredRowsAndWritesNothing() {
    project.with(copy()).run();
    project.with(
        copy().checks(List.of(Check.unique("id"), Check.that("positive", col("n").gt(0)))));

    TransformResult result = project.millrace.check(RunOptions.ALL).transform("out");

    assertThat(result.status()).isEqualTo(Status.FAILED);
    assertThat(result.checks())
        .extracting(CheckResult::violations)
        .containsExactlyInAnyOrder(0L, 2L);
    assertThat(project.table("out").version()).isZero();
  }

  @Test
  void runThatCommitsNothingReportsNoRowsAsQuarantined() {
    project.with(copy().checks(above(0)).checks(List.of(Check.rowCountAtLeast(9))));

    assertThat(project.attempt().transform("out").checks())
        .extracting(CheckResult::name)
        .containsExactly("row_count");
  }
}
