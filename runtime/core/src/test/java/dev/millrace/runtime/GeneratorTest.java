package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.*;
import static dev.millrace.runtime.Transforms.copying;
import static dev.millrace.runtime.Transforms.emitting;
import static dev.millrace.runtime.Transforms.oddThenEven;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Check;
import dev.millrace.api.IncrementalSpec;
import dev.millrace.api.InputSpec;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.Transforms.Numbered;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratorTest extends RigFixture {

  @BeforeEach
  void start() {
    rig = Rig.inMemory(folder);
  }

  @Test
  void eachBatchIsACommitThatStaysAfterAFailure() {
    rig.storeIds("in", WriteMode.OVERWRITE, 1, 2);

    assertThat(rig.with(oddThenEven("in", Transforms::fail)).failure("emit"))
        .contains("the line went dead", "Transforms.java");
    assertThat(rig.rows("out")).containsExactly("1");
  }

  @Test
  void nextRunTakesBackBatchesThatItMakesAgainAndReadersStayIncremental() {
    TransformBuilder reader = copying("reader", "out").output("read").incremental();
    rig.storeIds("in", WriteMode.OVERWRITE, 1, 2);
    rig.with(oddThenEven("in", () -> {}).incremental(), reader).run();
    rig.storeIds("in", WriteMode.APPEND, 3, 4);
    rig.with(oddThenEven("in", Transforms::fail).incremental(), reader).attempt();
    assertThat(rig.run(RunOptions.ALL.selecting("reader")).transform("reader").status())
        .isEqualTo(Status.CURRENT);

    RunResult result = rig.with(oddThenEven("in", () -> {}).incremental(), reader).run();

    assertThat(result.transform("reader").reason()).isEqualTo("out gained 2 rows");
    assertThat(rig.rows("out")).isEqualTo(rig.rows("read")).containsExactly("1", "2", "3", "4");
  }

  @Test
  void batchesOfAReplacedInputStay() {
    rig.storeIds("in", WriteMode.OVERWRITE, 1, 2);
    rig.with(oddThenEven("in", Transforms::fail)).attempt();
    rig.storeIds("in", WriteMode.OVERWRITE, 5, 6);
    rig.attempt();
    rig.with(oddThenEven("in", () -> {})).run();

    assertThat(rig.rows("out")).containsExactly("1", "5", "6");
  }

  @Test
  void batchesWithNoInputAreNotRetriedAndStayWhenAsked() {
    AtomicLong next = new AtomicLong();
    rig.with(
        emitting()
            .incremental()
            .retries(2)
            .compute(
                args -> {
                  args.<Frame>emitter("out")
                      .emit(
                          args.context()
                              .frameOf(
                                  Numbered.class, List.of(new Numbered(next.incrementAndGet()))));
                  if (next.get() == 1) {
                    Transforms.fail();
                  }
                  return null;
                }));

    assertThat(rig.attempt().transform("emit").warnings())
        .singleElement()
        .asString()
        .contains("not tried again");
    assertThat(rig.stop("emit"))
        .contains("committed batches to 'out'", "--keep-rows --select emit");
    rig.run(Rig.named("emit").keepingRows());
    assertThat(rig.rows("out")).containsExactly("1", "2");
  }

  @Test
  void batchesThatStayedSurviveASecondFailure() {
    InputSpec snapshot =
        new InputSpec("in", new InputSpec.ByAlias("in"), InputSpec.Delivery.FRAME, true);
    AtomicInteger runs = new AtomicInteger();
    rig.with(
        emitting()
            .input(snapshot)
            .incremental()
            .compute(
                args -> {
                  args.<Frame>emitter("out").emit(args.frame("in"));
                  if (runs.incrementAndGet() < 3) {
                    Transforms.fail();
                  }
                  return null;
                }));
    rig.storeIds("in", WriteMode.OVERWRITE, 1);
    rig.attempt();
    rig.storeIds("in", WriteMode.OVERWRITE, 2);
    rig.attempt();
    rig.run();

    assertThat(rig.rows("out")).containsExactly("1", "2");
  }

  @Test
  void retryNeverDoublesRows() {
    AtomicInteger tries = new AtomicInteger();
    rig.storeIds("in", WriteMode.OVERWRITE, 1, 2);
    rig.with(
        oddThenEven(
                "in",
                () -> {
                  if (tries.incrementAndGet() == 1) {
                    Transforms.fail();
                  }
                })
            .retries(1));

    assertThat(rig.run().transform("emit").tries()).isEqualTo(2);
    assertThat(rig.rows("out")).containsExactly("1", "2");
  }

  @Test
  void batchesOfAnExpiredFileStayAndPartlyExpiredOnesStop() throws IOException {
    IncrementalSpec retention = new IncrementalSpec(1, false, true);
    rig.write("raw/1.csv", "id", "1")
        .write("raw/2.csv", "id", "3")
        .with(oddThenEven("raw", Transforms::fail).incremental(retention))
        .attempt();
    rig.with(oddThenEven("raw", () -> {}).incremental(retention)).delete("raw/1.csv");
    assertThat(rig.failure("emit")).contains("only some of their input", "'1.csv'");

    rig.write("raw/3.csv", "id", "4").delete("raw/2.csv");
    rig.run();
    assertThat(rig.rows("out")).containsExactly("1", "3", "4");
  }

  @Test
  void otherWritersRowsSurviveTheTakingBack() {
    rig.storeIds("in", WriteMode.OVERWRITE, 1, 2);
    rig.with(oddThenEven("in", Transforms::fail)).attempt();
    rig.storeIds("out", WriteMode.APPEND, 9);
    assertThat(rig.with(oddThenEven("in", () -> {})).stop("emit"))
        .contains("changed by someone else");
    rig.run(Rig.named("emit").keepingRows());

    assertThat(rig.rows("out")).containsExactly("1", "2", "9");
  }

  @Test
  void snapshotRunThatEmitsNothingStillClearsTheOutput() {
    rig.storeIds("in", WriteMode.OVERWRITE, 1, 2);
    rig.with(oddThenEven("in", () -> {}).incremental()).run();
    rig.with(emitting().input("in").incremental().compute(args -> null))
        .run(RunOptions.ALL.fullyRefreshed());

    assertThat(rig.rows("out")).isEmpty();
  }

  @Test
  void eachDatasetKeepsOrTakesBackItsOwnBatches() {
    List<Check> positive = List.of(Check.that("positive", col("id").gt(0)).orQuarantine("rejects"));
    rig.with(oddThenEven("in", () -> {}).checks(positive));
    rig.storeIds("in", WriteMode.OVERWRITE, -2, 1);
    rig.runUntilCrash(4, RunOptions.ALL);
    rig.storeIds("in", WriteMode.OVERWRITE, 3, 4);
    rig.runUntilCrash(1, RunOptions.ALL);

    rig.run();

    assertThat(rig.rows("out")).containsExactly("1", "3", "4");
    assertThat(rig.rows("rejects")).containsExactly("-2|positive");
  }

  private static TransformBuilder expiring(int semanticVersion, Runnable between) {
    return oddThenEven("raw", between)
        .checks(List.of(Check.notNull("id").orQuarantine("rejects")))
        .incremental(new IncrementalSpec(semanticVersion, false, true));
  }

  private void keepBatchOfExpiredFile() throws IOException {
    rig.write("raw/1.csv", "id", "1").with(expiring(1, Transforms::fail)).attempt();
    rig.write("raw/2.csv", "id", "3", "4").with(expiring(1, () -> {})).delete("raw/1.csv");
  }

  @ParameterizedTest
  @CsvSource({"false, 0", "true, 0", "false, 1", "true, 2", "false, 3", "false, 4"})
  void noLaterRebuildDropsBatchesOfAnExpiredFile(boolean builtBefore, int commitsUntilCrash)
      throws IOException {
    if (builtBefore) {
      rig.write("raw/0.csv", "id", "0").with(expiring(1, () -> {})).run();
    }
    keepBatchOfExpiredFile();
    rig.runUntilCrash(commitsUntilCrash, RunOptions.ALL);
    rig.runUntilCrash(commitsUntilCrash, RunOptions.ALL);
    rig.run();
    rig.write("raw/3.csv", "id", "5").run();

    assertThat(rig.with(expiring(2, () -> {})).failure("emit"))
        .contains("would lose the batches of a run that failed", "--full-refresh");
    assertThat(rig.rows("out"))
        .filteredOn(id -> !id.equals("0"))
        .containsExactly("1", "3", "4", "5");
  }

  @Test
  void expiredFileThatComesBackIsNotReadTwice() throws IOException {
    keepBatchOfExpiredFile();
    rig.runUntilCrash(1, RunOptions.ALL);
    rig.write("raw/1.csv", "id", "1").run();

    assertThat(rig.rows("out")).containsExactly("1", "3", "4");
  }

  private static TransformBuilder renamed() {
    return oddThenEven("lookup", () -> {}).incremental(new IncrementalSpec(1, false, true));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void renamingAnInputDoesNotDropBatchesOfAnExpiredFile(int commitsUntilCrash) throws IOException {
    keepBatchOfExpiredFile();
    if (commitsUntilCrash > 0) {
      rig.runUntilCrash(commitsUntilCrash, RunOptions.ALL);
    }

    rig.move("raw/2.csv", "lookup/2.csv");
    rig.with(renamed()).run();

    assertThat(rig.rows("out")).containsExactly("1", "3", "4");
  }

  @Test
  void renamedInputThatStillHasItsFilesIsReadOnce() {
    rig.write("raw/1.csv", "id", "1", "2").with(expiring(1, Transforms::fail)).attempt();

    rig.write("lookup/1.csv", "id", "1", "2").with(renamed()).run();

    assertThat(rig.rows("out")).containsExactly("1", "2");
  }

  @Test
  void batchesDoNotStayForAnExpiredFileWhenARenamedInputIsReadAgain() throws IOException {
    IncrementalSpec retention = new IncrementalSpec(1, false, true);
    rig.storeIds("old", WriteMode.OVERWRITE, 1);
    rig.storeIds("new", WriteMode.OVERWRITE, 1);
    rig.write("raw/1.csv", "id", "3")
        .with(oddThenEven("old", Transforms::fail).input("raw").incremental(retention))
        .attempt();
    rig.write("raw/2.csv", "id", "5").delete("raw/1.csv");
    rig.with(oddThenEven("new", () -> {}).input("raw").incremental(retention));

    assertThat(rig.failure("emit")).contains("committed batches to 'out'");
    assertThat(rig.rows("out")).containsExactly("1");
  }

  @Test
  void becomingIncrementalDoesNotDropBatchesOfAnExpiredFile() throws IOException {
    rig.write("raw/0.csv", "id", "0").with(copying("emit", "raw").output("out")).run();
    rig.delete("raw/0.csv");
    keepBatchOfExpiredFile();

    rig.run();

    assertThat(rig.rows("out")).containsExactly("1", "3", "4");
  }
}
