package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.avg;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.countDistinct;
import static dev.millrace.api.frame.Functions.countIf;
import static dev.millrace.api.frame.Functions.currentDate;
import static dev.millrace.api.frame.Functions.desc;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.max;
import static dev.millrace.api.frame.Functions.sum;
import static dev.millrace.runtime.MaintainedHistory.ALWAYS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Check;
import dev.millrace.api.Compute;
import dev.millrace.api.DatasetName;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.maintain.MaintainMode;
import dev.millrace.runtime.run.Forecast;
import dev.millrace.runtime.store.MemoryStore;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * When a derived dataset follows its inputs' changes, and what that does to its files and readers.
 */
class MaintenanceTest extends ProjectTestBase {
  private static final String HELPERS = "out/_millrace/helpers";

  private final MemoryStore store = new MemoryStore();

  private static Frame totals(Frame rows) {
    return rows.groupBy(col("id").mod(10).as("digit")).agg(max("id").as("last"));
  }

  @BeforeEach
  void open() {
    project = TestProject.inMemory(folder, builder -> builder.inMemory(store));
    project.storeIds("in", WriteMode.OVERWRITE, 11, 12, 22);
  }

  private static TransformBuilder derived(Compute query) {
    return TransformDefinition.builder("t").input("in").output("out").compute(query);
  }

  /**
   * The result of a run after {@code in} gained these rows, which the forecast must have agreed
   * with.
   */
  private TransformResult afterAdding(RunOptions options, long... ids) {
    project.storeIds("in", WriteMode.APPEND, ids);
    Forecast.Entry forecast = project.millrace.plan(options).entries().get(0);
    TransformResult result = project.run(options).transform("t");
    assertThat(forecast.action())
        .isEqualTo(result.incremental() ? Forecast.Action.MAINTAIN : Forecast.Action.SNAPSHOT);
    assertThat(forecast.reason()).isEqualTo(result.reason());
    return result;
  }

  private String reasonToRebuild(TransformBuilder transform) {
    project.with(transform).run(ALWAYS.forced());
    TransformResult result = afterAdding(ALWAYS, 5);
    assertThat(result.incremental()).isFalse();
    return result.reason().replace("in gained 1 row; rebuilt because ", "");
  }

  @Test
  void onlyFilesWithAffectedRowsAreWrittenAgain() {
    project.with(derived(in -> totals(in.frame("in")))).run();
    String first = project.table("out").files().get(0).path();
    assertThat(afterAdding(ALWAYS, 3).incremental()).isTrue();
    assertThat(afterAdding(ALWAYS, 13).incremental()).isTrue();
    assertThat(project.rows("out")).containsExactly("1|11", "2|22", "3|13");
    assertThat(project.table("out").files()).hasSize(2).anyMatch(file -> file.path().equals(first));
  }

  @Test
  void anOutputWhoseRowsStayLeavesItsReadersCurrent() {
    project
        .with(
            derived(in -> totals(in.frame("in"))),
            Transforms.copying("reader", "out").output("copy"))
        .run();
    project.storeIds("in", WriteMode.OVERWRITE, 11, 2, 22);
    RunResult result = project.run(ALWAYS);
    assertThat(result.transform("t").incremental()).isTrue();
    assertThat(result.transform("reader").status()).isEqualTo(Status.CURRENT);
  }

  @Test
  void filesThatLandAreFollowedThroughAnUnstoredResult() throws IOException {
    project.with(
        Transforms.copying("rows", "raw"),
        TransformDefinition.builder("t")
            .inputFrom("rows")
            .output("out")
            .compute(arguments -> totals(arguments.frame("rows"))));
    project.write("raw/1.csv", "id", "11", "12").run();
    assertThat(project.write("raw/2.csv", "id", "21").run(ALWAYS).transform("t").incremental())
        .isTrue();
    assertThat(project.rows("out")).containsExactly("1|21", "2|12");
    project.delete("raw/2.csv");
    assertThat(project.run(ALWAYS).transform("t").reason())
        .endsWith("files of raw were changed, moved or removed");
    assertThat(project.write("raw/3.csv", "id", "1.5").run(ALWAYS).transform("t").incremental())
        .isFalse();
    assertThat(project.rows("out")).containsExactly("1.0|11.0", "1.5|1.5", "2.0|12.0");
  }

  @Test
  void aSortedOutputStaysInOrder() {
    project.with(derived(in -> in.frame("in").orderBy(desc("id")))).run();
    assertThat(afterAdding(ALWAYS, 15).incremental()).isTrue();
    assertThat(project.table("out").read("out").read().toRows())
        .hasToString("[[22], [15], [12], [11]]");
  }

  @Test
  void checksJudgeAllRows() {
    project
        .with(
            derived(in -> in.frame("in"))
                .checks(
                    List.of(Check.that("small", col("id").lt(12)).orWarn(), Check.unique("id"))))
        .run();
    TransformResult result = afterAdding(ALWAYS, 30);
    assertThat(result.incremental()).isTrue();
    assertThat(result.checks())
        .anyMatch(check -> check.name().equals("small") && check.violations() == 3);
    project.storeIds("in", WriteMode.APPEND, 11);
    assertThat(project.millrace.run(ALWAYS).transform("t").failure().message()).contains("unique");
    assertThat(project.rows("out")).containsExactly("11", "12", "22", "30");
  }

  @Test
  void aRebuildSaysWhatForcedIt() {
    assertThat(reasonToRebuild(derived(in -> in.frame("in").limit(2)))).isEqualTo("it has a limit");
    assertThat(reasonToRebuild(derived(in -> in.frame("in").withColumn("day", currentDate()))))
        .contains("the clock");
    assertThat(reasonToRebuild(derived(in -> in.frame("in").agg(countDistinct("id").as("ids")))))
        .contains("of all rows cannot follow");
    assertThat(
            reasonToRebuild(
                derived(in -> in.frame("in").withColumn("all", lit(in.frame("in").count())))))
        .startsWith("its plan is not known before it runs");
    assertThat(
            reasonToRebuild(
                derived(in -> in.frame("in"))
                    .checks(List.of(Check.unique("id").orQuarantine("held")))))
        .startsWith("a check takes rows out");
  }

  @Test
  void newCodeIsNeverAppliedToTheChangeAlone() {
    project.with(derived(in -> in.frame("in").filter(col("id").gt(20)))).run();
    project.with(derived(in -> in.frame("in").filter(col("id").gt(11))));
    assertThat(afterAdding(ALWAYS, 30).reason())
        .endsWith("its code, parameters or options changed");
    assertThat(project.rows("out")).containsExactly("12", "22", "30");
  }

  @Test
  void anErrorInNewRowsFailsAsInARebuild() {
    project.with(derived(in -> in.frame("in").select(lit(1).divide(col("id")).as("x")))).run();
    project.storeIds("in", WriteMode.APPEND, 0);
    assertThat(project.millrace.run(ALWAYS).transform("t").failure().message())
        .contains("Cannot compute (1");
  }

  @Test
  void byDefaultOnlySmallChangesToLargeInputsAreMaintained() {
    project.with(derived(in -> totals(in.frame("in")))).run();
    assertThat(afterAdding(RunOptions.ALL, 5).reason()).isEqualTo("in gained 1 row");
    Batch zeros = new Batch(1 << 16, List.of(Vector.repeat(Type.LONG, 0L, 1 << 16)));
    project
        .millrace
        .datasets()
        .store(
            new MemorySource("in", Schema.parse("id: long"), Collections.nCopies(80, zeros)),
            new DatasetName("in"),
            WriteMode.APPEND);
    assertThat(afterAdding(RunOptions.ALL, 6).reason())
        .endsWith("more than a tenth of its input was written or removed");
    assertThat(afterAdding(RunOptions.ALL, 7).incremental()).isTrue();
    assertThat(afterAdding(RunOptions.ALL.maintaining(MaintainMode.NEVER), 8).incremental())
        .isFalse();
  }

  @Test
  void lostOrDamagedHelperDataCostsOneRebuild() {
    project.with(derived(in -> in.frame("in").agg(avg("id").as("mean")))).run(ALWAYS);
    assertThat(afterAdding(ALWAYS, 3).incremental()).isTrue();

    store.delete(HELPERS);
    assertThat(afterAdding(ALWAYS, 2).reason()).endsWith("it has no helper data yet");
    assertThat(afterAdding(ALWAYS, 10).incremental()).isTrue();

    store.names(HELPERS).forEach(name -> store.write(HELPERS + "/" + name, new byte[] {1}));
    project.storeIds("in", WriteMode.APPEND, 24);
    assertThat(project.run(ALWAYS).transform("t").reason())
        .endsWith("its helper data cannot be read");
    assertThat(afterAdding(ALWAYS, 4).incremental()).isTrue();
    assertThat(project.rows("out")).containsExactly("11.0");
  }

  @Test
  void helperDataDoesNotOutliveItsBuild() {
    project.with(derived(in -> in.frame("in").groupBy("id").agg(sum("id").as("sum")))).run(ALWAYS);
    afterAdding(ALWAYS, 3);
    assertThat(store.names(HELPERS)).hasSize(2);

    afterAdding(RunOptions.ALL.maintaining(MaintainMode.NEVER), 4);
    assertThat(store.names(HELPERS)).containsExactly("notes.json");
  }

  @Test
  void aLimitIsFilledFromSpareRowsUntilTheyRunOut() {
    project.storeIds("in", WriteMode.OVERWRITE, LongStream.rangeClosed(1, 50).toArray());
    project.with(derived(in -> in.frame("in").orderBy("id").limit(2))).run(ALWAYS);

    project.millrace.datasets().delete(new DatasetName("in"), col("id").le(15));
    assertThat(project.run(ALWAYS).transform("t").incremental()).isTrue();
    assertThat(project.rows("out")).containsExactly("16", "17");

    project.storeIds("in", WriteMode.APPEND, 60);
    project.millrace.datasets().delete(new DatasetName("in"), col("id").le(30));
    assertThat(project.run(ALWAYS).transform("t").reason()).endsWith("beyond its limit are left");
    assertThat(project.rows("out")).containsExactly("31", "32");
  }

  @Test
  void aSmallRebuildThatGivesTheSameRowsLeavesItsReadersCurrent() {
    project
        .with(
            derived(in -> totals(in.frame("in"))),
            Transforms.copying("reader", "out").output("copy"))
        .run();
    project.storeIds("in", WriteMode.APPEND, 2);

    RunResult result = project.run();

    assertThat(result.transform("t").incremental()).isFalse();
    assertThat(result.transform("reader").status()).isEqualTo(Status.CURRENT);
    assertThat(project.run().transform("t").status()).isEqualTo(Status.CURRENT);
  }

  @Test
  void aPlainAppendTakesAMaintainedInputAsReplacedWhole() {
    project
        .with(
            derived(in -> in.frame("in").filter(col("id").gt(20))),
            Transforms.copying("log", "out")
                .output(StoreSpec.of(new DatasetName("log"), WriteMode.APPEND)))
        .run();

    assertThat(afterAdding(ALWAYS, 30).incremental()).isTrue();

    assertThat(project.rows("log")).containsExactly("22", "22", "30");
  }

  @Test
  void aNewGroupWithNothingToCountCountsZero() {
    project
        .with(
            derived(
                in ->
                    in.frame("in")
                        .groupBy(col("id").mod(10).as("digit"))
                        .agg(countIf(col("id").gt(20)).as("large"))))
        .run(ALWAYS);

    assertThat(afterAdding(ALWAYS, 3).incremental()).isTrue();

    assertThat(project.rows("out")).containsExactly("1|0", "2|1", "3|0");
  }
}
