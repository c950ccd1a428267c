package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.runtime.Transforms.copying;
import static dev.millrace.runtime.Transforms.keyed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Check;
import dev.millrace.api.DatasetName;
import dev.millrace.api.IncrementalSpec;
import dev.millrace.api.KeySpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WriteModesTest extends ProjectTestBase {
  private static final List<Check> POSITIVE =
      List.of(Check.that("positive", col("n").gt(0)).orQuarantine("rejects"));

  @BeforeEach
  void start() {
    project = TestProject.inMemory(folder);
  }

  private static OutputSpec returned(StoreSpec store) {
    return new OutputSpec(store.dataset().alias(), OutputSpec.Delivery.FRAME, store);
  }

  @Test
  void mergeRefusesTwoRowsForAKeyWithNothingToOrderThem() {
    project
        .with(keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id")))
        .write("raw/1.csv", "id,at,name", "1,5,a", "1,5,b");
    assertThat(project.failure("out")).contains("2 rows have the key id=1", "orderBy");
    assertThat(
            project
                .with(keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id").orderedBy("at")))
                .failure("out"))
        .contains("differ but have the same at, 5");
    assertThat(project.write("raw/1.csv", "id,at,name", "1,5,a", "1,,bb").failure("out"))
        .contains("has no at");
  }

  @Test
  void mergeThatOnlyInsertsKeepsItsReadersIncremental() {
    project
        .with(
            keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id")),
            copying("reader", "out").output("read").incremental())
        .write("raw/1.csv", "id,name", "1,a")
        .run();

    assertThat(
            project.write("raw/1.csv", "id,name", "1,a", "2,b").run().transform("reader").reason())
        .isEqualTo("out gained 1 row");
  }

  @Test
  void onlyAFullRefreshClearsAKeyedDataset() {
    project
        .with(keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id")))
        .write("raw/1.csv", "id,name", "1,a")
        .run();
    project.write("raw/1.csv", "id,name,city", "2,b,Oslo").run();
    assertThat(project.rows("out")).containsExactly("1|a|null", "2|b|Oslo");

    project.run(TestProject.named("out").fullyRefreshed());
    assertThat(project.rows("out")).containsExactly("2|b|Oslo");
  }

  @Test
  void incrementalMergeStopsRatherThanReplayOldChanges() {
    project.storeIds("in", WriteMode.OVERWRITE, 1);
    project.with(keyed("in", "out", WriteMode.MERGE, KeySpec.of("id")).incremental()).run();
    project.storeIds("in", WriteMode.OVERWRITE, 2);

    assertThat(project.failure("out"))
        .contains("would lose rows that in may no longer have", "--full-refresh");
  }

  @Test
  void deletionsPassRowChecks() {
    project.with(
        keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id").deletingWhen("gone"))
            .incremental()
            .checks(List.of(Check.notNull("name"), Check.primaryKey("id"))));
    project.write("raw/1.csv", "id,name,gone", "1,a,false", "2,b,false").run();
    project.write("raw/2.csv", "id,name,gone", "1,,true").run();

    assertThat(project.rows("out")).containsExactly("2|b");
  }

  @Test
  void keysThatQuarantineNeverLetARepeatIntoAMerge() {
    project.with(
        keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id"))
            .checks(
                List.of(
                    Check.primaryKey("id").orQuarantine("rejects"),
                    Check.unique("mail").orQuarantine("rejects"))));
    project.write("raw/1.csv", "id,mail", "1,x", "3,y", "4,a", "4,b").run();
    project.write("raw/1.csv", "id,mail", "1,y", "2,x").run();

    assertThat(project.rows("out")).containsExactly("1|x", "3|y");
    assertThat(project.rows("rejects"))
        .containsExactly(
            "1|y|unique(mail)", "2|x|unique(mail)", "4|a|primary_key(id)", "4|b|primary_key(id)");
  }

  @Test
  void restoreTakesTheChangeLogAndTheQuarantineAlong() throws IOException {
    project.with(
        keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id").orderedBy("at").deletingWhen("gone"))
            .incremental()
            .checks(List.of(Check.notNull("id").orQuarantine("rejects"))));
    project.write("raw/1.csv", "id,at,gone", "1,1,false").run();
    project
        .write("raw/bad.csv", "id,at,gone", "1,2099,true")
        .write("raw/2.csv", "id,at,gone", ",2,false")
        .run();
    project.millrace.datasets().restore(new DatasetName("out"), 0);
    project.write("raw/3.csv", "id,at,gone", "1,3,false").delete("raw/bad.csv");
    project.run();

    assertThat(project.rows("out")).containsExactly("1|3");
    assertThat(project.rows("rejects")).hasSize(1);
  }

  @Test
  void runAfterARestoreQuarantinesTheLaterRejectsAgain() {
    project.with(copying("out", "raw").output("out").incremental().checks(POSITIVE));
    project.write("raw/1.csv", "id,n", "1,1", "2,-1").run();
    project.write("raw/2.csv", "id,n", "3,1", "4,-1", "2,-1").run();

    project.millrace.datasets().restore(new DatasetName("out"), 0);
    project.run();

    assertThat(project.rows("out")).containsExactly("1|1", "3|1");
    assertThat(project.rows("rejects"))
        .containsExactly("2|-1|positive", "2|-1|positive", "4|-1|positive");
  }

  @Test
  void restoreOfOneOutputTakesTheOthersAndTheirChangeLogsAlong() {
    KeySpec keys = KeySpec.of("id").orderedBy("at").deletingWhen("gone");
    project.with(
        TransformDefinition.builder("both")
            .input("raw")
            .output(returned(StoreSpec.of(new DatasetName("copy"), WriteMode.AUTO)))
            .output(
                returned(
                    new StoreSpec(new DatasetName("out"), WriteMode.MERGE, List.of(), keys, false)))
            .compute(args -> Map.of("copy", args.frame("raw"), "out", args.frame("raw"))));
    project.write("raw/1.csv", "id,at,gone", "1,1,false").run();
    project.write("raw/1.csv", "id,at,gone", "1,5,true", "2,5,false").run();

    project.millrace.datasets().restore(new DatasetName("copy"), 0);
    assertThat(project.rows("out")).containsExactly("1|1");
    project.write("raw/1.csv", "id,at,gone", "1,3,false").run();

    assertThat(project.rows("out")).containsExactly("1|3");
  }

  @Test
  void changedCodeAddsItsOwnRejectsToTheQuarantineOfAKeyedDataset() {
    project.write("raw/1.csv", "id,n", "1,-1", "2,-2", "3,3");

    for (int upTo : List.of(1, 3)) {
      project
          .with(
              keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id"))
                  .compute(args -> args.frame("raw").filter(col("id").le(upTo)))
                  .checks(POSITIVE))
          .run();
    }

    assertThat(project.rows("rejects")).containsExactly("1|-1|positive", "2|-2|positive");
  }

  @Test
  void mergeThatReadsItsInputAgainQuarantinesEachRowOnce() {
    project.with(keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id")).checks(POSITIVE));
    project.write("raw/1.csv", "id,n", "1,1", ",-1").run();

    project.write("raw/2.csv", "id,n", ",-1", "3,-3").run();

    assertThat(project.rows("rejects"))
        .containsExactly("3|-3|positive", "null|-1|positive", "null|-1|positive");
  }

  @ParameterizedTest
  @EnumSource(names = {"MERGE", "HISTORY"})
  void keyedModeRefusesADatasetThatRepeatsAKey(WriteMode mode) {
    project
        .with(copying("out", "raw").output("out"))
        .write("raw/1.csv", "id,at", "1,1", "1,2", "2,1")
        .run();

    project.with(keyed("raw", "out", mode, KeySpec.of("id").orderedBy("at")));
    project.write("raw/1.csv", "id,at", "1,1", "1,2", "2,2");

    assertThat(project.failure("out"))
        .contains("already has 2 rows with the key id=1", "--full-refresh");
    assertThat(project.rows("out")).hasSize(3);
    project.run(TestProject.named("out").fullyRefreshed());
    assertThat(project.rows("out")).hasSize(2);
  }

  @Test
  void mergeDoesNotCollapseAHistory() throws IOException {
    KeySpec keys = KeySpec.of("id").orderedBy("at");
    IncrementalSpec retention = IncrementalSpec.DEFAULT.withAllowRetention();
    project
        .with(keyed("raw", "out", WriteMode.HISTORY, keys).incremental(retention))
        .write("raw/1.csv", "id,at,name", "1,1,a", "1,2,b")
        .run();
    project.write("raw/2.csv", "id,at,name", "1,3,c").delete("raw/1.csv");

    project.with(keyed("raw", "out", WriteMode.MERGE, keys).incremental(retention));
    assertThat(project.stop("out")).contains("the mode or keys of 'out' changed");
    assertThat(
            project
                .millrace
                .run(TestProject.named("out").keepingRows())
                .transform("out")
                .failure()
                .message())
        .contains("Cannot write 'out' as MERGE");

    project
        .with(
            keyed("raw", "out", WriteMode.HISTORY, keys)
                .incremental(retention)
                .checks(List.of(Check.notNull("id"))))
        .run();
    assertThat(project.rows("out")).containsExactly("1|1|a|1|2", "1|2|b|2|3", "1|3|c|3|null");
  }

  @Test
  void mergeTakesOverADatasetWhoseKeysAreUnique() {
    project.storeIds("out", WriteMode.OVERWRITE, 1, 2);
    project.write("raw/1.csv", "id,name", "2,b");

    assertThat(
            project.with(keyed("raw", "out", WriteMode.MERGE, KeySpec.of("name"))).failure("out"))
        .contains("it has no column 'name'");
    project.with(keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id"))).run();

    assertThat(project.rows("out")).containsExactly("1|null", "2|b");
  }

  @Test
  void replacePartitionsKeepsTheOthers() {
    project.with(
        copying("out", "raw")
            .output(
                new StoreSpec(
                    new DatasetName("out"),
                    WriteMode.REPLACE_PARTITIONS,
                    List.of("day"),
                    KeySpec.NONE,
                    false)));
    project.write("raw/1.csv", "day,n", "1,1", "2,2", ",3").run();
    project.write("raw/1.csv", "day,n", "2,20", "2,21", ",30").run();

    assertThat(project.rows("out")).containsExactly("1|1", "2|20", "2|21", "null|30");
  }

  @Test
  void appendRefusesAChangedType() {
    project.storeIds("out", WriteMode.OVERWRITE, 1);

    assertThatThrownBy(
            () -> project.store("out", WriteMode.APPEND, "id: string", List.of(List.of("a"))))
        .hasMessageContaining("column 'id' is long there and string in the new rows");
  }

  @Test
  void incrementalMergeTakesOverAnInitialLoad() {
    project.storeIds("dump", WriteMode.OVERWRITE, 1, 2);
    project.with(copying("out", "dump").output("out")).run();

    project.with(keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id")).incremental());
    project.write("raw/1.csv", "id", "2", "3").run();

    assertThat(project.rows("out")).containsExactly("1", "2", "3");
    assertThat(project.write("raw/2.csv", "id", "4").run().transform("out").incremental()).isTrue();
  }

  @Test
  void initialLoadIsNotClearedForTheSakeOfAnotherOutput() {
    project.storeIds("dump", WriteMode.OVERWRITE, 1, 2);
    project.with(copying("out", "dump").output("out")).run();

    project.with(
        keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id"))
            .output(returned(StoreSpec.of(new DatasetName("copy"), WriteMode.AUTO)))
            .incremental()
            .compute(args -> Map.of("copy", args.frame("raw"), "out", args.frame("raw"))));

    assertThat(project.write("raw/1.csv", "id", "3").failure("out"))
        .contains("would lose rows that dump may no longer have", "--full-refresh");
  }

  @Test
  void repeatedKeysAreRefusedEvenByARunThatWritesNothing() {
    StoreSpec merged =
        new StoreSpec(new DatasetName("out"), WriteMode.MERGE, List.of(), KeySpec.of("id"), false);
    project.with(copying("out", "raw").output("out").incremental());
    project.write("raw/1.csv", "id", "1", "1").run();

    project.with(
        copying("out", "raw")
            .output(new OutputSpec("out", OutputSpec.Delivery.HANDLE, merged))
            .incremental()
            .compute(args -> null));

    assertThat(
            project
                .millrace
                .run(TestProject.named("out").keepingRows())
                .transform("out")
                .failure()
                .message())
        .contains("already has 2 rows with the key id=1");
  }

  @Test
  void partitionsAreNotReplacedInADatasetThatLacksTheirColumn() {
    StoreSpec byDay =
        new StoreSpec(
            new DatasetName("out"),
            WriteMode.REPLACE_PARTITIONS,
            List.of("day"),
            KeySpec.NONE,
            false);
    project.with(copying("out", "raw").output("out")).write("raw/1.csv", "id", "1").run();

    project.with(copying("out", "raw").output(byDay)).write("raw/1.csv", "id,day", "1,5");

    assertThat(project.failure("out")).contains("it has no column 'day'", "--full-refresh");
  }
}
