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

class GeneratorIT extends ProjectTestBase {

  @BeforeEach
  void start() {
    project = TestProject.inMemory(folder);
  }

  @Test
  void eachBatchIsACommitThatStaysAfterAFailure() {
    project.storeIds("in", WriteMode.OVERWRITE, 1, 2);

    assertThat(project.with(oddThenEven("in", Transforms::fail)).failure("emit"))
        .contains("the line went dead", "Transforms.java");
    assertThat(project.rows("out")).containsExactly("1");
  }

  @Test
  void nextRunTakesBackBatchesThatItMakesAgainAndReadersStayIncremental() {
    TransformBuilder reader = copying("reader", "out").output("read").incremental();
    project.storeIds("in", WriteMode.OVERWRITE, 1, 2);
    project.with(oddThenEven("in", () -> {}).incremental(), reader).run();
    project.storeIds("in", WriteMode.APPEND, 3, 4);
    project.with(oddThenEven("in", Transforms::fail).incremental(), reader).attempt();
    assertThat(project.run(RunOptions.ALL.selecting("reader")).transform("reader").status())
        .isEqualTo(Status.CURRENT);

    RunResult result = project.with(oddThenEven("in", () -> {}).incremental(), reader).run();

    assertThat(result.transform("reader").reason()).isEqualTo("out gained 2 rows");
    assertThat(project.rows("out"))
        .isEqualTo(project.rows("read"))
        .containsExactly("1", "2", "3", "4");
  }

  @Test
  void batchesOfAReplacedInputStay() {
    project.storeIds("in", WriteMode.OVERWRITE, 1, 2);
    project.with(oddThenEven("in", Transforms::fail)).attempt();
    project.storeIds("in", WriteMode.OVERWRITE, 5, 6);
    project.attempt();
    project.with(oddThenEven("in", () -> {})).run();

    assertThat(project.rows("out")).containsExactly("1", "5", "6");
  }

  @Test
  void batchesWithNoInputAreNotRetriedAndStayWhenAsked() {
    AtomicLong next = new AtomicLong();
    project.with(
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

    assertThat(project.attempt().transform("emit").warnings())
        .singleElement()
        .asString()
        .contains("not tried again");
    assertThat(project.stop("emit"))
        .contains("committed batches to 'out'", "--keep-rows --select emit");
    project.run(TestProject.named("emit").keepingRows());
    assertThat(project.rows("out")).containsExactly("1", "2");
  }

  @Test
  void batchesThatStayedSurviveASecondFailure() {
    InputSpec snapshot =
        new InputSpec("in", new InputSpec.ByAlias("in"), InputSpec.Delivery.FRAME, true);
    AtomicInteger runs = new AtomicInteger();
    project.with(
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
    project.storeIds("in", WriteMode.OVERWRITE, 1);
    project.attempt();
    project.storeIds("in", WriteMode.OVERWRITE, 2);
    project.attempt();
    project.run();

    assertThat(project.rows("out")).containsExactly("1", "2");
  }

  @Test
  void retryNeverDoublesRows() {
    AtomicInteger tries = new AtomicInteger();
    project.storeIds("in", WriteMode.OVERWRITE, 1, 2);
    project.with(
        oddThenEven(
                "in",
                () -> {
                  if (tries.incrementAndGet() == 1) {
                    Transforms.fail();
                  }
                })
            .retries(1));

    assertThat(project.run().transform("emit").tries()).isEqualTo(2);
    assertThat(project.rows("out")).containsExactly("1", "2");
  }

  @Test
  void batchesOfAnExpiredFileStayAndPartlyExpiredOnesStop() throws IOException {
    IncrementalSpec retention = new IncrementalSpec(1, false, true);
    project
        .write("raw/1.csv", "id", "1")
        .write("raw/2.csv", "id", "3")
        .with(oddThenEven("raw", Transforms::fail).incremental(retention))
        .attempt();
    project.with(oddThenEven("raw", () -> {}).incremental(retention)).delete("raw/1.csv");
    assertThat(project.failure("emit")).contains("only some of their input", "'1.csv'");

    project.write("raw/3.csv", "id", "4").delete("raw/2.csv");
    project.run();
    assertThat(project.rows("out")).containsExactly("1", "3", "4");
  }

  @Test
  void otherWritersRowsSurviveTheTakingBack() {
    project.storeIds("in", WriteMode.OVERWRITE, 1, 2);
    project.with(oddThenEven("in", Transforms::fail)).attempt();
    project.storeIds("out", WriteMode.APPEND, 9);
    assertThat(project.with(oddThenEven("in", () -> {})).stop("emit"))
        .contains("changed by someone else");
    project.run(TestProject.named("emit").keepingRows());

    assertThat(project.rows("out")).containsExactly("1", "2", "9");
  }

  @Test
  void snapshotRunThatEmitsNothingStillClearsTheOutput() {
    project.storeIds("in", WriteMode.OVERWRITE, 1, 2);
    project.with(oddThenEven("in", () -> {}).incremental()).run();
    project
        .with(emitting().input("in").incremental().compute(args -> null))
        .run(RunOptions.ALL.fullyRefreshed());

    assertThat(project.rows("out")).isEmpty();
  }

  @Test
  void eachDatasetKeepsOrTakesBackItsOwnBatches() {
    List<Check> positive = List.of(Check.that("positive", col("id").gt(0)).orQuarantine("rejects"));
    project.with(oddThenEven("in", () -> {}).checks(positive));
    project.storeIds("in", WriteMode.OVERWRITE, -2, 1);
    project.runUntilCrash(4, RunOptions.ALL);
    project.storeIds("in", WriteMode.OVERWRITE, 3, 4);
    project.runUntilCrash(1, RunOptions.ALL);

    project.run();

    assertThat(project.rows("out")).containsExactly("1", "3", "4");
    assertThat(project.rows("rejects")).containsExactly("-2|positive");
  }

  private static TransformBuilder expiring(int semanticVersion, Runnable between) {
    return oddThenEven("raw", between)
        .checks(List.of(Check.notNull("id").orQuarantine("rejects")))
        .incremental(new IncrementalSpec(semanticVersion, false, true));
  }

  private void keepBatchOfExpiredFile() throws IOException {
    project.write("raw/1.csv", "id", "1").with(expiring(1, Transforms::fail)).attempt();
    project.write("raw/2.csv", "id", "3", "4").with(expiring(1, () -> {})).delete("raw/1.csv");
  }

  @ParameterizedTest
  @CsvSource({"false, 0", "true, 0", "false, 1", "true, 2", "false, 3", "false, 4"})
  void noLaterRebuildDropsBatchesOfAnExpiredFile(boolean builtBefore, int commitsUntilCrash)
      throws IOException {
    if (builtBefore) {
      project.write("raw/0.csv", "id", "0").with(expiring(1, () -> {})).run();
    }
    keepBatchOfExpiredFile();
    project.runUntilCrash(commitsUntilCrash, RunOptions.ALL);
    project.runUntilCrash(commitsUntilCrash, RunOptions.ALL);
    project.run();
    project.write("raw/3.csv", "id", "5").run();

    assertThat(project.with(expiring(2, () -> {})).failure("emit"))
        .contains("would lose the batches of a run that failed", "--full-refresh");
    assertThat(project.rows("out"))
        .filteredOn(id -> !id.equals("0"))
        .containsExactly("1", "3", "4", "5");
  }

  @Test
  void expiredFileThatComesBackIsNotReadTwice() throws IOException {
    keepBatchOfExpiredFile();
    project.runUntilCrash(1, RunOptions.ALL);
    project.write("raw/1.csv", "id", "1").run();

    assertThat(project.rows("out")).containsExactly("1", "3", "4");
  }

  private static TransformBuilder renamed() {
    return oddThenEven("lookup", () -> {}).incremental(new IncrementalSpec(1, false, true));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void renamingAnInputDoesNotDropBatchesOfAnExpiredFile(int commitsUntilCrash) throws IOException {
    keepBatchOfExpiredFile();
    if (commitsUntilCrash > 0) {
      project.runUntilCrash(commitsUntilCrash, RunOptions.ALL);
    }

    project.move("raw/2.csv", "lookup/2.csv");
    project.with(renamed()).run();

    assertThat(project.rows("out")).containsExactly("1", "3", "4");
  }

  @Test
  void renamedInputThatStillHasItsFilesIsReadOnce() {
    project.write("raw/1.csv", "id", "1", "2").with(expiring(1, Transforms::fail)).attempt();

    project.write("lookup/1.csv", "id", "1", "2").with(renamed()).run();

    assertThat(project.rows("out")).containsExactly("1", "2");
  }

  @Test
  void batchesDoNotStayForAnExpiredFileWhenARenamedInputIsReadAgain() throws IOException {
    IncrementalSpec retention = new IncrementalSpec(1, false, true);
    project.storeIds("old", WriteMode.OVERWRITE, 1);
    project.storeIds("new", WriteMode.OVERWRITE, 1);
    project
        .write("raw/1.csv", "id", "3")
        .with(oddThenEven("old", Transforms::fail).input("raw").incremental(retention))
        .attempt();
    project.write("raw/2.csv", "id", "5").delete("raw/1.csv");
    project.with(oddThenEven("new", () -> {}).input("raw").incremental(retention));

    assertThat(project.failure("emit")).contains("committed batches to 'out'");
    assertThat(project.rows("out")).containsExactly("1");
  }

  @Test
  void becomingIncrementalDoesNotDropBatchesOfAnExpiredFile() throws IOException {
    project.write("raw/0.csv", "id", "0").with(copying("emit", "raw").output("out")).run();
    project.delete("raw/0.csv");
    keepBatchOfExpiredFile();

    project.run();

    assertThat(project.rows("out")).containsExactly("1", "3", "4");
  }
}
