package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.currentTimestamp;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.runtime.TestProject.named;
import static dev.millrace.runtime.Transforms.copying;
import static dev.millrace.runtime.Transforms.keyed;
import static dev.millrace.runtime.Transforms.snapshot;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Compute;
import dev.millrace.api.DatasetName;
import dev.millrace.api.Incremental;
import dev.millrace.api.IncrementalSpec;
import dev.millrace.api.Input;
import dev.millrace.api.KeySpec;
import dev.millrace.api.Output;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformContext;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import java.io.IOException;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Edits of code and declarations rebuild what can be made again, and stop where it cannot. */
class ChangedCodeTest extends ProjectTestBase {
  private static final IncrementalSpec RETENTION = IncrementalSpec.DEFAULT.withAllowRetention();
  private static final KeySpec ORDERED = KeySpec.of("id").orderedBy("day");

  @BeforeEach
  void start() {
    project =
        TestProject.inMemory(folder)
            .write("raw/1.csv", "id,day,price", "1,1,1")
            .write("raw/2.csv", "id,day,price", "2,2,2");
  }

  private static TransformBuilder priced(int unit) {
    return copying("prices", "raw")
        .output("out")
        .incremental(RETENTION)
        .compute(args -> args.frame("raw").withColumn("price", col("price").multiply(unit)));
  }

  @Test
  void newCodeRebuildsWhileAllFilesAreThere() {
    project.with(priced(1)).run();

    RunResult result = project.with(priced(100)).write("raw/3.csv", "id,day,price", "3,3,3").run();

    assertThat(result.transform("prices").reason()).isEqualTo("its code or parameters changed");
    assertThat(project.rows("out")).containsExactly("1|1|100", "2|2|200", "3|3|300");
  }

  private void changeUnitsAfterAFileHasExpired() throws IOException {
    project.with(priced(1)).run();
    project.with(priced(100)).write("raw/3.csv", "id,day,price", "3,3,3").delete("raw/1.csv");
    assertThat(project.stop("prices"))
        .contains("its code or parameters changed", "would lose the rows of '1.csv'")
        .containsSubsequence(
            "run --keep-rows --select prices",
            "run --restate \"PREDICATE\" --select prices",
            "run --full-refresh --select prices");
  }

  @Test
  void keepingRowsGoesOnFromTheRecordedPositions() throws IOException {
    changeUnitsAfterAFileHasExpired();

    project.run(named("prices").keepingRows());

    assertThat(project.rows("out")).containsExactly("1|1|1", "2|2|2", "3|3|300");
    assertThat(project.run().transform("prices").status()).isEqualTo(Status.CURRENT);
  }

  @Test
  void restatingReplacesTheRowsThatMatchAndTakesTheNewOnesInOneCommit() throws IOException {
    changeUnitsAfterAFileHasExpired();

    project.run(named("out").restating(col("day").eq(2)));

    assertThat(project.rows("out")).containsExactly("1|1|1", "2|2|200", "3|3|300");
    assertThat(project.table("out").version()).isEqualTo(1);
    assertThat(project.run().transform("prices").status()).isEqualTo(Status.CURRENT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"prices+", "+prices", "tag:money"})
  void onlyItsOwnNameClearsWhatCannotBeMadeAgain(String selector) throws IOException {
    changeUnitsAfterAFileHasExpired();
    project.with(priced(100).tags("money"));

    assertThat(project.millrace.run(named(selector).fullyRefreshed()).succeeded()).isFalse();
    assertThat(project.millrace.run(named(selector).keepingRows()).succeeded()).isFalse();
    assertThat(project.rows("out")).containsExactly("1|1|1", "2|2|2");

    project.run(named("out").fullyRefreshed());
    assertThat(project.rows("out")).containsExactly("2|2|200", "3|3|300");
  }

  @Test
  void bareFullRefreshKeepsAnUnrelatedHistoryAndSaysSo() {
    project
        .with(
            keyed("raw", "history", WriteMode.HISTORY, ORDERED),
            copying("copy", "raw").output("copy"))
        .run();
    project.write("raw/1.csv", "id,day,price", "1,5,9").run();

    RunResult result = project.run(RunOptions.ALL.fullyRefreshed());

    assertThat(result.transform("copy").status()).isEqualTo(Status.SUCCEEDED);
    assertThat(result.transform("history").warnings())
        .singleElement()
        .asString()
        .contains("not refreshed", "--full-refresh --select history");
    assertThat(project.rows("history")).hasSize(3);
  }

  @Test
  void editThatLeavesThePlanAsItWasIsNoChange() throws IOException {
    TransformBuilder reader = copying("reader", "out").output("read");
    project.with(priced(100), reader).run();
    project.delete("raw/1.csv");

    Compute reworded =
        args -> args.frame("raw").withColumn("price", col("price").multiply(lit(100)));
    RunResult result =
        project.with(priced(1).compute(reworded), copying("renamed", "out").output("read")).run();

    assertThat(result.transforms())
        .extracting(TransformResult::status)
        .containsOnly(Status.CURRENT);
  }

  public static final class Before {
    @Transform
    @Incremental(allowRetention = true)
    @Output(value = "history", mode = WriteMode.HISTORY, keys = "id", orderBy = "day")
    public Frame track(@Input("raw") Frame changes, TransformContext context) {
      return changes;
    }
  }

  public static final class After {
    @Transform
    @Incremental(allowRetention = true)
    @Output(value = "history", mode = WriteMode.HISTORY, keys = "id", orderBy = "day")
    public Frame follow(@Input("lookup") Frame updates, TransformContext context) {
      return updates;
    }
  }

  @Test
  void historyGoesOnWhenItsMethodClassAndSourceAreRenamed() throws IOException {
    project.with(Before.class).run();
    project.delete("raw/1.csv");
    project.move("raw", "lookup");

    RunResult result =
        project.with(After.class).write("lookup/3.csv", "id,day,price", "1,3,5").run();

    assertThat(result.transform("follow").reason()).isEqualTo("lookup gained 1 file");
    assertThat(project.rows("history"))
        .containsExactly("1|1|1|1|3", "1|3|5|3|null", "2|2|2|2|null");
  }

  @Test
  void swappingTwoInputsIsAChange() {
    BiFunction<String, String, TransformBuilder> minus =
        (left, right) ->
            TransformDefinition.builder("minus")
                .input(left)
                .input(right)
                .output("out")
                .compute(args -> args.frame(left).except(args.frame(right)));
    project
        .with(minus.apply("raw", "lookup"))
        .write("lookup/1.csv", "id,day,price", "1,1,1", "7,7,7")
        .run();

    project.with(minus.apply("lookup", "raw")).run();

    assertThat(project.rows("out")).containsExactly("7|7|7");
  }

  private static TransformBuilder snapshots() {
    return TransformDefinition.builder("daily")
        .input(snapshot("raw"))
        .output("out")
        .compute(args -> args.frame("raw").select("id"));
  }

  @Test
  void historyOfSnapshotsIsNotOverwrittenWhenIncrementalIsRemoved() {
    project.with(snapshots().incremental()).run();
    project.write("raw/3.csv", "id,day,price", "3,3,3").run();

    assertThat(project.with(snapshots()).stop("daily"))
        .contains("is now overwritten", "dataset rename")
        .doesNotContain("--keep-rows");
    assertThat(project.rows("out")).containsExactly("1", "1", "2", "2", "3");
  }

  @Test
  void inputThatBecomesASnapshotIsRebuiltAndNotRepeated() {
    project
        .with(
            copying("daily", "raw")
                .output("out")
                .incremental()
                .compute(args -> args.frame("raw").select("id")))
        .run();

    project.with(snapshots().incremental()).write("raw/3.csv", "id,day,price", "3,3,3").run();

    assertThat(project.rows("out")).containsExactly("1", "2", "3");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void plainAppendStopsAtRowsThatItHasAppended(boolean losesFile) throws IOException {
    Supplier<TransformBuilder> log =
        () -> copying("log", "raw").output(StoreSpec.of(new DatasetName("out"), WriteMode.APPEND));
    project.with(log.get()).run();
    project.write("raw/3.csv", "id,day,price", "3,3,3");
    if (losesFile) {
      project.delete("raw/1.csv");
    }

    assertThat(project.stop("log"))
        .contains("for the second time", "@Incremental", "snapshot = true");
    project.with(log.get().incremental(RETENTION)).run();

    assertThat(project.rows("out")).containsExactly("1|1|1", "2|2|2", "3|3|3");
  }

  @Test
  void plainAppendTakesAnInputThatWasReplacedWhole() {
    project.storeIds("in", WriteMode.OVERWRITE, 1);
    project
        .with(copying("log", "in").output(StoreSpec.of(new DatasetName("out"), WriteMode.APPEND)))
        .run();
    project.storeIds("in", WriteMode.OVERWRITE, 1, 2);
    project.run();
    project.storeIds("in", WriteMode.APPEND, 3);

    assertThat(project.stop("log")).contains("for the second time");
    assertThat(project.rows("out")).containsExactly("1", "1", "2");
  }

  private static TransformBuilder looksUp(int version) {
    return TransformDefinition.builder("named")
        .input("raw")
        .input(snapshot("lookup"))
        .output("out")
        .incremental()
        .compute(
            args ->
                args.frame("raw")
                    .join(args.frame("lookup"), JoinType.LEFT, "id")
                    .select(col("name"), lit(version).as("v")));
  }

  @Test
  void newCodeDoesNotRewriteRowsThatALookUpHasShaped() {
    project.with(looksUp(1)).write("lookup/1.csv", "id,name", "1,old").run();
    project.write("lookup/1.csv", "id,name", "1,new").run();

    assertThat(project.with(looksUp(2)).stop("named"))
        .contains("would rewrite rows that were shaped by lookup");
  }

  @Test
  void newCodeDoesNotRewriteRowsThatTheClockHasShaped() {
    Function<Integer, TransformBuilder> stamped =
        unit ->
            priced(1)
                .compute(
                    args ->
                        args.frame("raw")
                            .select(
                                col("price").multiply(unit).as("price"),
                                currentTimestamp().as("loaded")));
    project.with(stamped.apply(1)).run();

    assertThat(project.with(stamped.apply(100)).stop("prices")).contains("shaped by the clock");
  }

  @Test
  void restatingAMergeKeepsOneRowForEachKey() {
    Function<Integer, TransformBuilder> merged =
        unit ->
            keyed("raw", "out", WriteMode.MERGE, ORDERED)
                .incremental()
                .compute(
                    args -> args.frame("raw").withColumn("price", col("price").multiply(unit)));
    project.with(merged.apply(1)).run();

    project.with(merged.apply(100)).run(named("out").restating(col("price").gt(150)));

    assertThat(project.rows("out")).containsExactly("1|1|1", "2|2|200");
  }

  @Test
  void predicateThatDoesNotFitChangesNothing() throws IOException {
    changeUnitsAfterAFileHasExpired();

    assertThat(
            project
                .millrace
                .run(named("out").restating(col("dya").eq(2)))
                .transform("prices")
                .failure()
                .message())
        .contains("Cannot restate 'out'", "closest: 'day'");
    assertThat(project.stop("prices")).contains("its code or parameters changed");
  }
}
