package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.*;
import static dev.millrace.runtime.Transforms.copying;
import static dev.millrace.runtime.Transforms.keyed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Check;
import dev.millrace.api.DatasetName;
import dev.millrace.api.IncrementalSpec;
import dev.millrace.api.KeySpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.WriteMode;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ways in which Delta loses or doubles rows for those who are not careful, on real tables. */
class StorageCasesIT extends ProjectTestBase {

  private Outsider outsider;

  @BeforeEach
  void start() {
    project = TestProject.onDelta(folder);
    outsider = new Outsider(project);
  }

  private static TransformBuilder incremental(String input) {
    return copying("copy", input).output("out").incremental();
  }

  private static StoreSpec partitioned(String alias, WriteMode mode, String column) {
    return new StoreSpec(new DatasetName(alias), mode, List.of(column), KeySpec.NONE, false);
  }

  @Test
  void oddPartitionValuesAndColumnNamesComeBackOnBothEngines() {
    project.write("raw/1.csv", "part,unit price", "x/y,1", "a%2Fb,2", "09:30,3", "a b,4", ",5");
    project
        .with(
            copying("plain", "raw")
                .output(partitioned("plain", WriteMode.AUTO, "part"))
                .compute(args -> args.frame("raw").withColumnRenamed("unit price", "price")),
            copying("mapped", "raw")
                .output(partitioned("mapped", WriteMode.AUTO, "part"))
                .compute(args -> args.frame("raw").groupBy("part").agg(sum("unit price"))))
        .run();

    assertThat(project.table("mapped").schema().names()).containsExactly("part", "sum(unit price)");
    for (String alias : List.of("plain", "mapped")) {
      assertThat(outsider.rows(alias))
          .containsExactly("09:30|3", "a b|4", "a%2Fb|2", "null|5", "x/y|1");
      for (String engine : List.of("local", "spark")) {
        assertThat(
                TestProject.rows(
                    project
                        .with(copying("read", alias))
                        .millrace
                        .preview(RunOptions.ALL.onEngine(engine))
                        .rows("read")))
            .isEqualTo(outsider.rows(alias));
      }
    }
  }

  @Test
  void overwriteTakesANewLayoutAndAppendMatchesByName() {
    project
        .write("raw/1.csv", "id,city", "1,Oslo")
        .with(copying("copy", "raw").output(partitioned("out", WriteMode.AUTO, "id")))
        .run();
    project.with(copying("copy", "raw").output(partitioned("out", WriteMode.AUTO, "city"))).run();
    project.store(
        "out",
        WriteMode.APPEND,
        "id: long, zip: string, city: string",
        List.of(List.of(2L, "0150", "Bergen")));

    assertThat(project.table("out").partitionBy()).containsExactly("city");
    assertThat(project.rows("out")).containsExactly("1|Oslo|null", "2|Bergen|0150");
  }

  @Test
  void inputMadeAgainMeansASnapshotRun() {
    project.storeIds("in", WriteMode.OVERWRITE, 1);
    project.with(incremental("in")).run();
    outsider.drop("in");
    project.storeIds("in", WriteMode.OVERWRITE, 2);
    project.storeIds("in", WriteMode.APPEND, 3);

    assertThat(project.run().transform("copy").reason()).isEqualTo("in is a new table");
    assertThat(project.rows("out")).containsExactly("2", "3");
  }

  @Test
  void compactionIsNoChangeAndVacuumNeverLosesRows() {
    project.storeIds("in", WriteMode.OVERWRITE, 1);
    project.storeIds("in", WriteMode.APPEND, 2);
    project.with(incremental("in")).run();
    outsider.compact("in");
    assertThat(project.run().transform("copy").status()).isEqualTo(Status.CURRENT);

    project.storeIds("in", WriteMode.APPEND, 3);
    project.millrace.datasets().optimize(new DatasetName("in"));
    assertThat(project.run().transform("copy").reason()).isEqualTo("in gained 1 row");

    project.storeIds("in", WriteMode.APPEND, 4);
    outsider.compact("in");
    outsider.vacuumAtOnce("in");
    assertThat(project.run().transform("copy").reason()).contains("in was vacuumed past version");
    assertThat(project.rows("out")).containsExactly("1", "2", "3", "4");
  }

  @Test
  void emptyBatchCopiedProjectAndCleanedLogAllKeepThePosition(@TempDir Path elsewhere)
      throws IOException {
    TransformBuilder small =
        incremental("raw").compute(args -> args.frame("raw").filter(col("id").lt(10)));
    project.write("raw/1.csv", "id", "1").with(small).run();
    project.write("raw/2.csv", "id", "99").run();
    TestProject.copy(folder, elsewhere);
    try (TestProject copy = TestProject.onDelta(elsewhere).with(small)) {
      assertThat(copy.run().transform("copy").status()).isEqualTo(Status.CURRENT);
    }

    outsider.cleanLog("out");
    assertThat(outsider.folder("out").resolve("_delta_log/00000000000000000000.json"))
        .doesNotExist();
    assertThat(project.write("raw/3.csv", "id", "3").run().transform("copy").incremental())
        .isTrue();
    assertThat(project.rows("out")).containsExactly("1", "3");
  }

  @Test
  void readerOfATableThatSeldomGainsRowsOutlivesItsLog() throws IOException {
    project.storeIds("in", WriteMode.OVERWRITE, 1);
    project.with(incremental("in")).run();
    project.storeIds("in", WriteMode.APPEND);
    project.storeIds("in", WriteMode.APPEND);
    outsider.cleanLog("in");
    assertThat(project.run().transform("copy").status()).isEqualTo(Status.CURRENT);
    project.storeIds("in", WriteMode.APPEND, 2);

    assertThat(project.run().transform("copy").reason()).isEqualTo("in gained 1 row");
  }

  @Test
  void keyedModesMatchNullsAndKeepToTheirOwnTables() {
    project.with(
        keyed("raw", "merged", WriteMode.MERGE, KeySpec.of("a", "b")),
        keyed("raw", "history", WriteMode.HISTORY, KeySpec.of("a")),
        copying("replaced", "raw")
            .output(partitioned("replaced", WriteMode.REPLACE_PARTITIONS, "a")),
        copying("overwritten", "raw").output(partitioned("overwritten", WriteMode.OVERWRITE, "a")));
    project.write("raw/1.csv", "a,b,tracked", "x,,", "y,1,1", "z,1,1").run();
    project.write("raw/1.csv", "a,b,tracked", "x,,5", "y,1,1").run();

    assertThat(project.rows("merged"))
        .isEqualTo(project.rows("replaced"))
        .containsExactly("x|null|5", "y|1|1", "z|1|1");
    assertThat(project.rows("overwritten")).containsExactly("x|null|5", "y|1|1");
    assertThat(project.rows("history"))
        .map(row -> row.replaceAll("\\d{4}-[^|]+", "T"))
        .containsExactly("x|null|5|T|null", "x|null|null|T|T", "y|1|1|T|null", "z|1|1|T|null");
  }

  @Test
  void columnThatIsDroppedAndAddedAgainIsAChange() {
    project.store(
        "in", WriteMode.OVERWRITE, "id: long, `e mail`: string", List.of(List.of(1L, "a@b")));
    project.with(incremental("in")).run();

    String table = "ALTER TABLE delta.`" + outsider.folder("in") + "` ";
    Outsider.spark().sql(table + "DROP COLUMN `e mail`");
    Outsider.spark().sql(table + "ADD COLUMN `e mail` string");

    assertThat(project.run().transform("copy").reason()).contains("'e mail' renamed or dropped");
    assertThat(project.rows("out")).containsExactly("1|null");
  }

  @Test
  void buildChangesMetadataOnlyWhenAColumnIsWidened() {
    Function<String, TransformBuilder> typed =
        type ->
            copying("copy", "raw")
                .output("out")
                .incremental(IncrementalSpec.DEFAULT.withSemanticVersion(1))
                .compute(args -> args.frame("raw").select(col("id").cast(type).as("id")));
    TransformBuilder reader = copying("reader", "out").output("read").incremental();
    project.write("raw/1.csv", "id", "1").with(typed.apply("int"), reader).run();
    project.write("raw/2.csv", "id", "2").run();

    RunResult widened =
        project.write("raw/3.csv", "id", "3000000000").with(typed.apply("long"), reader).run();

    assertThat(project.table("out").history())
        .map(commit -> commit.properties() != null)
        .containsExactly(true, false, true, false);
    assertThat(widened.transform("reader").reason()).isEqualTo("out gained 1 row");
    assertThat(outsider.rows("read")).containsExactly("1", "2", "3000000000");
  }

  @Test
  void readerThatPollsDuringAFailingRunNeverSeesABadRow() throws Exception {
    project
        .write("raw/1.csv", "id", "1")
        .with(incremental("raw").checks(List.of(Check.that("positive", col("id").gt(0)))))
        .run();
    project.write("raw/2.csv", "id", "2", "-3");
    Set<String> seen = new HashSet<>();

    CompletableFuture<String> failure =
        CompletableFuture.supplyAsync(() -> project.failure("copy"));
    do {
      seen.addAll(project.rows("out"));
      Thread.sleep(5);
    } while (!failure.isDone());

    assertThat(failure.get()).contains("'positive' failed");
    assertThat(seen).containsExactly("1");
    assertThat(project.table("out").version()).isZero();
    try (Stream<Path> files = Files.walk(outsider.folder("out"))) {
      assertThat(files.filter(file -> file.toString().endsWith(".parquet"))).hasSize(1);
    }
  }
}
