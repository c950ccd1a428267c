package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.rowNumber;
import static dev.millrace.api.frame.Functions.udf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Check;
import dev.millrace.api.Checks;
import dev.millrace.api.DatasetName;
import dev.millrace.api.Incremental;
import dev.millrace.api.IncrementalSpec;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.OutputHandle;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Window;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whether a run goes on, rebuilds or stops, no row is lost, doubled or rewritten unasked. */
class KeptRowsTest {
  private static final IncrementalSpec RETAINING = IncrementalSpec.DEFAULT.withAllowRetention();

  @TempDir Path folder;
  private final AtomicLong outside = new AtomicLong(10);
  private TestProject project;

  @BeforeEach
  void open() {
    project = TestProject.inMemory(folder, project -> project.resource(outside));
  }

  @AfterEach
  void close() {
    project.close();
  }

  private static TransformBuilder copy(String name, String input, String output) {
    return TransformDefinition.builder(name)
        .input(input)
        .output(output)
        .incremental(RETAINING)
        .compute(a -> a.frame(input));
  }

  private static OutputSpec output(String alias, OutputSpec.Delivery delivery) {
    return new OutputSpec(alias, delivery, StoreSpec.of(new DatasetName(alias), WriteMode.AUTO));
  }

  @Test
  void aFileThatARotationOverwroteIsStillKnownToBeGone() throws IOException {
    project.with(copy("t", "raw", "out")).write("raw/app.csv", "id", "1").run();
    project.move("raw/app.csv", "raw/old/app.csv");
    project.write("raw/app.csv", "id", "2").run();
    project.delete("raw/old/app.csv");
    project.move("raw/app.csv", "raw/old/app.csv");
    project.write("raw/app.csv", "id", "3").run();
    assertThat(project.rows("out")).containsExactly("1", "2", "3");

    project
        .with(copy("t", "raw", "out").compute(a -> a.frame("raw").filter(col("id").gt(0))))
        .attempt();

    assertThat(project.rows("out")).containsExactly("1", "2", "3");
  }

  private static TransformBuilder both() {
    return TransformDefinition.builder("both")
        .input("lookup")
        .input("raw")
        .output(output("first", OutputSpec.Delivery.FRAME))
        .output(output("second", OutputSpec.Delivery.FRAME))
        .compute(a -> Map.of("first", a.frame("lookup"), "second", a.frame("raw")));
  }

  @Test
  void joiningTwoTransformsKeepsWhatTheSecondCannotMakeAgain() throws IOException {
    project.with(copy("a", "lookup", "first"), copy("b", "raw", "second"));
    project.write("lookup/1.csv", "id", "9").write("raw/1.csv", "id", "1").run();
    project.delete("raw/1.csv");
    project.write("raw/2.csv", "id", "2").run();

    project.with(both().incremental(RETAINING)).attempt();

    assertThat(project.rows("second")).containsExactly("1", "2");
  }

  private static TransformBuilder priced(String column) {
    return copy("t", "raw", "out")
        .takesContext()
        .compute(
            a ->
                a.frame("raw")
                    .withColumn(column, lit(a.context().resource(AtomicLong.class).get())));
  }

  @Test
  void newCodeDoesNotRewriteRowsThatAServiceShaped() {
    project.with(priced("rate")).write("raw/1.csv", "id", "1").run();
    outside.set(20);
    project.write("raw/2.csv", "id", "2").run();

    project.with(priced("price")).attempt();

    assertThat(project.rows("out")).containsExactly("1|10", "2|20");
  }

  record Row(long id) {}

  private static TransformBuilder fetching(String column) {
    return copy("t", "raw", "out")
        .takesContext()
        .compute(
            a -> {
              long cursor = a.context().resource(AtomicLong.class).get();
              a.context().state().put("cursor", "" + cursor);
              return a.context().frameOf(Row.class, List.of(new Row(cursor))).toDF(column);
            });
  }

  @Test
  void rowsFetchedUnderACursorSurviveABareFullRefreshAlsoWhenFilesTriggerTheFetch() {
    project.with(fetching("id")).write("raw/1.csv", "id", "1").run();
    outside.set(20);
    project.write("raw/2.csv", "id", "2").run();

    project.millrace.run(RunOptions.ALL.fullyRefreshed());

    assertThat(project.rows("out")).containsExactly("10", "20");
  }

  private static TransformBuilder sized(int least) {
    return copy("t", "raw", "out")
        .compute(
            a ->
                a.frame("raw")
                    .filter(col("id").gt(least))
                    .withColumn("batch", lit(a.frame("raw").count())));
  }

  @Test
  void newCodeDoesNotRewriteRowsThatAnActionOnTheirBatchShaped() {
    project.with(sized(0)).write("raw/1.csv", "id", "1").run();
    project.write("raw/2.csv", "id", "2").run();

    project.with(sized(-1)).attempt();

    assertThat(project.rows("out")).containsExactly("1|1", "2|1");
  }

  private static TransformBuilder numbering(int least) {
    return TransformDefinition.builder("t")
        .input("raw")
        .incremental()
        .output(output("out", OutputSpec.Delivery.HANDLE))
        .compute(
            a -> {
              OutputHandle<Frame> out = a.output("out");
              Frame stored =
                  out.previous(Schema.parse("id: long, n: long")).agg(count().as("stored"));
              out.write(
                  a.frame("raw")
                      .filter(col("id").gt(least))
                      .crossJoin(stored)
                      .select(
                          col("id"),
                          col("stored").plus(rowNumber().over(Window.orderBy("id"))).as("n")));
              return null;
            });
  }

  @Test
  void newCodeDoesNotRenumberSurrogateKeys() {
    project.with(numbering(0)).write("raw/1.csv", "id", "7").run();
    project.write("raw/2.csv", "id", "3").run();

    project.with(numbering(-1)).attempt();

    assertThat(project.rows("out")).containsExactly("3|2", "7|1");
  }

  @Test
  void keepRowsTakesUnreadAppendedRowsWhoseFileADeletionRewrote() {
    project.storeIds("in", WriteMode.APPEND, 1, 2);
    project.with(copy("t", "in", "out")).run();
    project.storeIds("in", WriteMode.APPEND, 3, 4);
    project.millrace.datasets().delete(new DatasetName("in"), col("id").isIn(1, 3));
    project.stop("t");

    project.run(TestProject.named("t").keepingRows());

    assertThat(project.rows("out")).containsExactly("1", "2", "4");
  }

  @Test
  void keepRowsIsNotOfferedOnceTheOldRowsAreVacuumed() {
    project.storeIds("in", WriteMode.OVERWRITE, 1);
    project.with(copy("t", "in", "out")).run();
    project.storeIds("in", WriteMode.OVERWRITE, 1, 2);
    project.millrace.datasets().vacuum(new DatasetName("in"));

    assertThat(project.stop("t")).doesNotContain("--keep-rows");
  }

  @Test
  void aChangedLambdaInACheckIsJudgedOnTheStoredRows() {
    project.with(
        copy("t", "raw", "out")
            .checks(
                List.of(
                    Check.that(
                            "ok",
                            udf("f", Long.class, Boolean.class, id -> id > 0).apply(col("id")))
                        .orDrop())));
    project.write("raw/1.csv", "id", "1", "2").run();

    project
        .with(
            copy("t", "raw", "out")
                .checks(
                    List.of(
                        Check.that(
                                "ok",
                                udf("f", Long.class, Boolean.class, id -> id > 1).apply(col("id")))
                            .orDrop())))
        .run();

    assertThat(project.rows("out")).containsExactly("2");
  }

  public static final class Punctual {
    private final AtomicLong minutesLater;

    Punctual(AtomicLong minutesLater) {
      this.minutesLater = minutesLater;
    }

    @Transform
    @Incremental
    @Output("out")
    Frame t(@Input("raw") Frame added) {
      return added;
    }

    @Checks("t")
    Check inTime() {
      return Check.that(
              "in time", col("due").gt(Instant.now().plusSeconds(60 * minutesLater.get())))
          .orDrop();
    }
  }

  @Test
  void aCheckThatReadsJavasClockLeavesRowsThatWereInTime() {
    String due = Instant.now().plusSeconds(3600).truncatedTo(ChronoUnit.SECONDS).toString();
    project.with(new Punctual(outside)).write("raw/1.csv", "due", due).run();
    outside.set(120);

    project.write("raw/2.csv", "due", due).run();

    assertThat(project.rows("out")).containsExactly(due);
  }

  @Test
  void aNewUniqueCheckLeavesWhatARebuildLeaves() {
    project.with(copy("t", "raw", "out")).write("raw/1.csv", "k,v", "a,1", "b,1").run();
    project.write("raw/2.csv", "k,v", "a,2", "b,1").run();

    project.with(copy("t", "raw", "out").checks(List.of(Check.unique("k").orDrop()))).run();
    List<String> judged = project.rows("out");
    project.run(TestProject.named("t").fullyRefreshed());

    assertThat(judged).isEqualTo(project.rows("out"));
  }

  private static TransformBuilder writing(WriteMode mode) {
    return TransformDefinition.builder("t")
        .input("raw")
        .output(output("out", OutputSpec.Delivery.HANDLE))
        .compute(
            a -> {
              a.output("out").write(a.frame("raw"), mode);
              return null;
            });
  }

  @Test
  void aHandleThatTurnsToAppendingDoesNotDoubleRows() {
    project.with(writing(WriteMode.OVERWRITE)).write("raw/1.csv", "id", "1").run();

    project.with(writing(WriteMode.APPEND)).write("raw/2.csv", "id", "2").attempt();

    assertThat(project.rows("out")).doesNotHaveDuplicates();
  }

  @Test
  void anInputThatIsLeftOutAndPutBackIsNotReadTwiceByKeepRows() {
    IncrementalSpec stated = IncrementalSpec.DEFAULT.withSemanticVersion(1);
    TransformBuilder both =
        copy("t", "raw", "out")
            .input("lookup")
            .incremental(stated)
            .compute(a -> a.frame("raw").union(a.frame("lookup")));
    project.with(both).write("raw/1.csv", "id", "1").write("lookup/1.csv", "id", "9").run();
    project.with(copy("t", "raw", "out").incremental(stated)).write("raw/2.csv", "id", "2").run();

    project.with(both).millrace.run(TestProject.named("t").keepingRows());

    assertThat(project.rows("out")).containsExactly("1", "2", "9");
  }

  @Test
  void aDerivedTransformDoesNotOverwriteTheHistoryOfItsSecondOutput() throws IOException {
    project.with(
        TransformDefinition.builder("a")
            .input("lookup")
            .output("first")
            .compute(a -> a.frame("lookup")),
        copy("b", "raw", "second"));
    project.write("lookup/1.csv", "id", "9").write("raw/1.csv", "id", "1").run();
    project.delete("raw/1.csv");
    project.write("raw/2.csv", "id", "2").run();

    assertThat(project.with(both()).stop("both")).contains("'1.csv'");
  }

  @Test
  void aFileThatMovesBetweenStatusFoldersIsReadOnce() throws IOException {
    project
        .with(copy("t", "raw", "out").compute(a -> a.frame("raw").select("id")))
        .write("raw/state=new/1.csv", "id", "1")
        .run();
    project.move("raw/state=new/1.csv", "raw/state=done/1.csv");

    project.attempt();

    assertThat(project.rows("out")).containsExactly("1");
  }

  @Test
  void anOverwrittenOutputStaysFreshBesideAnAppendedOutput() {
    project.with(
        TransformDefinition.builder("t")
            .input("raw")
            .takesContext()
            .output(output("now", OutputSpec.Delivery.FRAME))
            .output(
                new OutputSpec(
                    "log",
                    OutputSpec.Delivery.FRAME,
                    StoreSpec.of(new DatasetName("log"), WriteMode.APPEND)))
            .compute(
                a ->
                    Map.of(
                        "log",
                        a.frame("raw"),
                        "now",
                        a.frame("raw")
                            .select(
                                lit(a.context().resource(AtomicLong.class).get()).as("rate")))));
    project.write("raw/1.csv", "id", "1").run();
    outside.set(20);

    project.run();

    assertThat(project.rows("now")).containsExactly("20");
    assertThat(project.rows("log")).containsExactly("1");
  }

  @Test
  void keepRowsAfterAReplacedInputDoesNotPassOverItsNewRows() {
    project.storeIds("in", WriteMode.OVERWRITE, 1);
    project.with(copy("t", "in", "out")).run();
    project.store(
        "in",
        WriteMode.OVERWRITE,
        "id: long, note: string",
        List.of(List.of(1L, "old"), List.of(2L, "new")));
    project.stop("t");

    project.run(TestProject.named("t").keepingRows());

    assertThat(project.rows("out")).containsExactly("1|null", "2|new");
  }
}
