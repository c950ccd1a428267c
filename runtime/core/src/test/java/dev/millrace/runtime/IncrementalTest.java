package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.*;
import static dev.millrace.runtime.Transforms.copying;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Compute;
import dev.millrace.api.DatasetName;
import dev.millrace.api.Incremental;
import dev.millrace.api.IncrementalSpec;
import dev.millrace.api.Input;
import dev.millrace.api.InputHandle;
import dev.millrace.api.InputSpec;
import dev.millrace.api.Output;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformContext;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.run.Forecast;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IncrementalTest extends ProjectTestBase {

  @BeforeEach
  void start() {
    project = TestProject.inMemory(folder).write("raw/1.csv", "id", "1", "2");
  }

  private static TransformBuilder copy(String input, IncrementalSpec spec) {
    return copying("copy", input).output("out").incremental(spec);
  }

  private static TransformBuilder copy(String input) {
    return copy(input, IncrementalSpec.DEFAULT);
  }

  @Test
  void readsOnlyNewFilesAndSaysWhy() {
    assertThat(project.with(copy("raw")).run().transform("copy").reason()).isEqualTo("first build");
    project.write("raw/2.csv", "id", "3");

    Forecast.Entry forecast = project.millrace.plan(RunOptions.ALL).entries().get(0);
    TransformResult result = project.run().transform("copy");

    assertThat(forecast.action()).isEqualTo(Forecast.Action.INCREMENTAL);
    assertThat(List.of(forecast.reason(), result.reason())).containsOnly("raw gained 1 file");
    assertThat(result.outputs().get(0).rows()).isEqualTo(1);
    assertThat(project.rows("out")).containsExactly("1", "2", "3");
  }

  @Test
  void batchThatFiltersDownToNothingStillCounts() {
    project.with(copy("raw").compute(args -> args.frame("raw").filter(col("id").lt(3)))).run();
    project.write("raw/2.csv", "id", "3").run();

    assertThat(project.run().transform("copy").status()).isEqualTo(Status.CURRENT);
  }

  @Test
  void fileSentAgainWithOtherRowsStopsUntilAFullRefresh() {
    project.with(copy("raw")).run();
    project.write("raw/1.csv", "id", "7", "88");

    assertThat(project.failure("copy"))
        .contains("'1.csv' of raw changed after it was read", "--full-refresh");
    assertThat(project.millrace.run(RunOptions.ALL.forced()).succeeded()).isFalse();
    assertThat(project.rows("out")).containsExactly("1", "2");
    project.run(TestProject.named("copy").fullyRefreshed());
    assertThat(project.rows("out")).containsExactly("7", "88");
  }

  @Test
  void fileThatIsGoneStopsTheTransform() throws IOException {
    project.with(copy("raw")).run();
    project.write("raw/2.csv", "id", "3").delete("raw/1.csv");

    assertThat(project.failure("copy")).contains("'1.csv' of raw is gone", "allowRetention");
  }

  @Test
  void retentionGoesOnPastGoneFilesButNeverRebuildsWithoutThem() throws IOException {
    project.with(copy("raw", new IncrementalSpec(1, false, true))).run();
    project.delete("raw/1.csv");
    assertThat(project.run().transform("copy").status()).isEqualTo(Status.CURRENT);
    project.write("raw/2.csv", "id", "3").run();

    assertThat(project.with(copy("raw", new IncrementalSpec(2, false, true))).failure("copy"))
        .contains("would lose the rows of '1.csv'");
    project
        .with(copy("raw", new IncrementalSpec(1, false, true)))
        .write("raw/1.csv", "id", "1", "2")
        .run();
    assertThat(project.rows("out")).containsExactly("1", "2", "3");
  }

  @Test
  void planningKeepsTheTypesThatEarlierFilesHad() throws IOException {
    project.with(
        copy("raw", new IncrementalSpec(1, false, true))
            .compute(args -> args.frame("raw").filter(coalesce(col("flag"), lit(true)))));
    project.write("raw/1.csv", "id,flag", "1,true").run();
    project.write("raw/2.csv", "id", "2").delete("raw/1.csv");
    project.run();

    assertThat(project.rows("out")).containsExactly("1|true", "2|null");
  }

  @Test
  void retentionNeverRebuildsFromAnInputThatWasReplacedOrRenamed() {
    IncrementalSpec retention = new IncrementalSpec(1, false, true);
    project.storeIds("in", WriteMode.OVERWRITE, 1, 2);
    project.with(copy("in", retention)).run();
    project.storeIds("in", WriteMode.OVERWRITE, 2);

    assertThat(project.failure("copy")).contains("rows that in may no longer have");
    assertThat(project.with(copy("raw", retention)).failure("copy"))
        .contains("rows that in may no longer have");
  }

  @Test
  void laterFileCannotRetypeAColumn() {
    project.with(copy("raw")).run();

    assertThat(project.write("raw/2.csv", "id", "seven").failure("copy"))
        .contains("2.csv, line 2, column 'id'", "'seven'");
    assertThat(project.rows("out")).containsExactly("1", "2");
  }

  @Test
  void overwrittenInputMeansASnapshotRunUnlessIncrementalIsRequired() {
    project.storeIds("in", WriteMode.OVERWRITE, 1, 2);
    project.with(copy("in", new IncrementalSpec(1, true, false))).run();
    project.storeIds("in", WriteMode.OVERWRITE, 5);

    assertThat(project.failure("copy"))
        .contains("in had rows changed or deleted", "requireIncremental");
    assertThat(project.with(copy("in")).run().transform("copy").incremental()).isFalse();
    assertThat(project.rows("out")).containsExactly("5");
  }

  @Test
  void statedSemanticVersionAloneDecidesWhenCodeRebuilds() {
    Compute doubled = args -> args.frame("raw").select(col("id").multiply(2).as("id"));
    IncrementalSpec stated = IncrementalSpec.DEFAULT.withSemanticVersion(1);
    project.with(copy("raw", stated)).run();

    project.with(copy("raw", stated).compute(doubled)).write("raw/2.csv", "id", "3").run();
    assertThat(project.rows("out")).containsExactly("1", "2", "6");

    TransformResult rebuilt =
        project
            .with(copy("raw", new IncrementalSpec(2, true, false)).compute(doubled))
            .run()
            .transform("copy");
    assertThat(rebuilt.reason()).isEqualTo("its semantic version changed from 1 to 2");
    assertThat(project.rows("out")).containsExactly("2", "4", "6");
    assertThat(project.run().transform("copy").warnings()).isEmpty();
  }

  @Test
  void historyOfSnapshotsIsNeverRebuiltUnasked() {
    InputSpec snapshot =
        new InputSpec("raw", new InputSpec.ByAlias("raw"), InputSpec.Delivery.FRAME, true);
    Function<Integer, TransformBuilder> history =
        version ->
            TransformDefinition.builder("history")
                .input(snapshot)
                .output("out")
                .incremental(new IncrementalSpec(version, false, false))
                .compute(args -> args.frame("raw"));
    project.with(history.apply(1)).run();
    project.write("raw/2.csv", "id", "3").run();

    assertThat(project.with(history.apply(2)).failure("history"))
        .contains("would lose the rows that earlier runs appended", "--full-refresh");
  }

  @Test
  void outputWithRowsButNoRecordStops() {
    project.storeIds("out", WriteMode.OVERWRITE, 9);

    assertThat(project.with(copy("raw")).failure("copy"))
        .contains("'out' has rows but no readable build record");
    assertThat(project.rows("out")).containsExactly("9");
  }

  @Test
  void outputChangedBySomeoneElseStopsUntilItsRowsAreKept() {
    project.with(copy("raw")).run();
    project.storeIds("out", WriteMode.APPEND, 9);

    assertThat(project.stop("copy")).contains("'out' was changed by someone else");
    project.write("raw/2.csv", "id", "3").run(TestProject.named("out").keepingRows());
    project.write("raw/3.csv", "id", "4").run();

    assertThat(project.rows("out")).containsExactly("1", "2", "3", "4", "9");
    assertThat(project.with(copy("raw", new IncrementalSpec(2, false, false))).stop("copy"))
        .contains("would lose someone else's rows in 'out'");
  }

  @Test
  void restoredOutputGoesOnFromItsOlderPosition() {
    project.with(copy("raw")).run();
    project.write("raw/2.csv", "id", "3").run();
    project.millrace.datasets().restore(new DatasetName("out"), 0);

    assertThat(project.run().transform("copy").incremental()).isTrue();
    assertThat(project.rows("out")).containsExactly("1", "2", "3");
  }

  @Test
  void abortLeavesTheSameInputForNextTime() {
    project.with(
        copy("raw")
            .compute(
                args -> {
                  args.context().abort();
                  return null;
                }),
        copying("after", "out").output("later"));
    assertThat(project.run().transforms())
        .extracting(TransformResult::status)
        .containsOnly(Status.ABORTED);
    assertThat(project.has("out")).isFalse();

    project.with(copy("raw")).run();
    assertThat(project.rows("out")).containsExactly("1", "2");
  }

  public static final class Views {
    @Transform
    @Incremental
    @Output("views")
    public Frame views(@Input("in") InputHandle<Frame> in, TransformContext context) {
      return in.added()
          .withColumn("view", lit("added"))
          .union(in.previous().withColumn("view", lit("previous")))
          .union(in.current().withColumn("view", lit("current")))
          .withColumn("incremental", lit(context.isIncremental()));
    }
  }

  @Test
  void handleGivesAddedPreviousAndCurrentRows() {
    project.storeIds("in", WriteMode.OVERWRITE, 1);
    project.with(Views.class).run();
    project.storeIds("in", WriteMode.APPEND, 2);
    project.run();

    assertThat(project.rows("views"))
        .containsExactlyInAnyOrder(
            "1|added|false",
            "1|current|false",
            "2|added|true",
            "1|previous|true",
            "1|current|true",
            "2|current|true");
  }
}
