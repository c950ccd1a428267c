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

class WriteModesTest extends RigFixture {
  private static final List<Check> POSITIVE =
      List.of(Check.that("positive", col("n").gt(0)).orQuarantine("rejects"));

  @BeforeEach
  void start() {
    rig = Rig.inMemory(folder);
  }

  private static OutputSpec returned(StoreSpec store) {
    return new OutputSpec(store.dataset().alias(), OutputSpec.Delivery.FRAME, store);
  }

  @Test
  void mergeRefusesTwoRowsForAKeyWithNothingToOrderThem() {
    rig.with(keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id")))
        .write("raw/1.csv", "id,at,name", "1,5,a", "1,5,b");
    assertThat(rig.failure("out")).contains("2 rows have the key id=1", "orderBy");
    assertThat(
            rig.with(keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id").orderedBy("at")))
                .failure("out"))
        .contains("differ but have the same at, 5");
    assertThat(rig.write("raw/1.csv", "id,at,name", "1,5,a", "1,,bb").failure("out"))
        .contains("has no at");
  }

  @Test
  void mergeThatOnlyInsertsKeepsItsReadersIncremental() {
    rig.with(
            keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id")),
            copying("reader", "out").output("read").incremental())
        .write("raw/1.csv", "id,name", "1,a")
        .run();

    assertThat(rig.write("raw/1.csv", "id,name", "1,a", "2,b").run().transform("reader").reason())
        .isEqualTo("out gained 1 row");
  }

  @Test
  void onlyAFullRefreshClearsAKeyedDataset() {
    rig.with(keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id")))
        .write("raw/1.csv", "id,name", "1,a")
        .run();
    rig.write("raw/1.csv", "id,name,city", "2,b,Oslo").run();
    assertThat(rig.rows("out")).containsExactly("1|a|null", "2|b|Oslo");

    rig.run(Rig.named("out").fullyRefreshed());
    assertThat(rig.rows("out")).containsExactly("2|b|Oslo");
  }

  @Test
  void incrementalMergeStopsRatherThanReplayOldChanges() {
    rig.storeIds("in", WriteMode.OVERWRITE, 1);
    rig.with(keyed("in", "out", WriteMode.MERGE, KeySpec.of("id")).incremental()).run();
    rig.storeIds("in", WriteMode.OVERWRITE, 2);

    assertThat(rig.failure("out"))
        .contains("would lose rows that in may no longer have", "--full-refresh");
  }

  @Test
  void deletionsPassRowChecks() {
    rig.with(
        keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id").deletingWhen("gone"))
            .incremental()
            .checks(List.of(Check.notNull("name"), Check.primaryKey("id"))));
    rig.write("raw/1.csv", "id,name,gone", "1,a,false", "2,b,false").run();
    rig.write("raw/2.csv", "id,name,gone", "1,,true").run();

    assertThat(rig.rows("out")).containsExactly("2|b");
  }

  @Test
  void keysThatQuarantineNeverLetARepeatIntoAMerge() {
    rig.with(
        keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id"))
            .checks(
                List.of(
                    Check.primaryKey("id").orQuarantine("rejects"),
                    Check.unique("mail").orQuarantine("rejects"))));
    rig.write("raw/1.csv", "id,mail", "1,x", "3,y", "4,a", "4,b").run();
    rig.write("raw/1.csv", "id,mail", "1,y", "2,x").run();

    assertThat(rig.rows("out")).containsExactly("1|x", "3|y");
    assertThat(rig.rows("rejects"))
        .containsExactly(
            "1|y|unique(mail)", "2|x|unique(mail)", "4|a|primary_key(id)", "4|b|primary_key(id)");
  }

  @Test
  void restoreTakesTheChangeLogAndTheQuarantineAlong() throws IOException {
    rig.with(
        keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id").orderedBy("at").deletingWhen("gone"))
            .incremental()
            .checks(List.of(Check.notNull("id").orQuarantine("rejects"))));
    rig.write("raw/1.csv", "id,at,gone", "1,1,false").run();
    rig.write("raw/bad.csv", "id,at,gone", "1,2099,true")
        .write("raw/2.csv", "id,at,gone", ",2,false")
        .run();
    rig.millrace.datasets().restore(new DatasetName("out"), 0);
    rig.write("raw/3.csv", "id,at,gone", "1,3,false").delete("raw/bad.csv");
    rig.run();

    assertThat(rig.rows("out")).containsExactly("1|3");
    assertThat(rig.rows("rejects")).hasSize(1);
  }

  @Test
  void runAfterARestoreQuarantinesTheLaterRejectsAgain() {
    rig.with(copying("out", "raw").output("out").incremental().checks(POSITIVE));
    rig.write("raw/1.csv", "id,n", "1,1", "2,-1").run();
    rig.write("raw/2.csv", "id,n", "3,1", "4,-1", "2,-1").run();

    rig.millrace.datasets().restore(new DatasetName("out"), 0);
    rig.run();

    assertThat(rig.rows("out")).containsExactly("1|1", "3|1");
    assertThat(rig.rows("rejects"))
        .containsExactly("2|-1|positive", "2|-1|positive", "4|-1|positive");
  }

  @Test
  void restoreOfOneOutputTakesTheOthersAndTheirChangeLogsAlong() {
    KeySpec keys = KeySpec.of("id").orderedBy("at").deletingWhen("gone");
    rig.with(
        TransformDefinition.builder("both")
            .input("raw")
            .output(returned(StoreSpec.of(new DatasetName("copy"), WriteMode.AUTO)))
            .output(
                returned(
                    new StoreSpec(new DatasetName("out"), WriteMode.MERGE, List.of(), keys, false)))
            .compute(args -> Map.of("copy", args.frame("raw"), "out", args.frame("raw"))));
    rig.write("raw/1.csv", "id,at,gone", "1,1,false").run();
    rig.write("raw/1.csv", "id,at,gone", "1,5,true", "2,5,false").run();

    rig.millrace.datasets().restore(new DatasetName("copy"), 0);
    assertThat(rig.rows("out")).containsExactly("1|1");
    rig.write("raw/1.csv", "id,at,gone", "1,3,false").run();

    assertThat(rig.rows("out")).containsExactly("1|3");
  }

  @Test
  void changedCodeAddsItsOwnRejectsToTheQuarantineOfAKeyedDataset() {
    rig.write("raw/1.csv", "id,n", "1,-1", "2,-2", "3,3");

    for (int upTo : List.of(1, 3)) {
      rig.with(
              keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id"))
                  .compute(args -> args.frame("raw").filter(col("id").le(upTo)))
                  .checks(POSITIVE))
          .run();
    }

    assertThat(rig.rows("rejects")).containsExactly("1|-1|positive", "2|-2|positive");
  }

  @Test
  void mergeThatReadsItsInputAgainQuarantinesEachRowOnce() {
    rig.with(keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id")).checks(POSITIVE));
    rig.write("raw/1.csv", "id,n", "1,1", ",-1").run();

    rig.write("raw/2.csv", "id,n", ",-1", "3,-3").run();

    assertThat(rig.rows("rejects"))
        .containsExactly("3|-3|positive", "null|-1|positive", "null|-1|positive");
  }

  @ParameterizedTest
  @EnumSource(names = {"MERGE", "HISTORY"})
  void keyedModeRefusesADatasetThatRepeatsAKey(WriteMode mode) {
    rig.with(copying("out", "raw").output("out"))
        .write("raw/1.csv", "id,at", "1,1", "1,2", "2,1")
        .run();

    rig.with(keyed("raw", "out", mode, KeySpec.of("id").orderedBy("at")));
    rig.write("raw/1.csv", "id,at", "1,1", "1,2", "2,2");

    assertThat(rig.failure("out"))
        .contains("already has 2 rows with the key id=1", "--full-refresh");
    assertThat(rig.rows("out")).hasSize(3);
    rig.run(Rig.named("out").fullyRefreshed());
    assertThat(rig.rows("out")).hasSize(2);
  }

  @Test
  void mergeDoesNotCollapseAHistory() throws IOException {
    KeySpec keys = KeySpec.of("id").orderedBy("at");
    IncrementalSpec retention = IncrementalSpec.DEFAULT.withAllowRetention();
    rig.with(keyed("raw", "out", WriteMode.HISTORY, keys).incremental(retention))
        .write("raw/1.csv", "id,at,name", "1,1,a", "1,2,b")
        .run();
    rig.write("raw/2.csv", "id,at,name", "1,3,c").delete("raw/1.csv");

    rig.with(keyed("raw", "out", WriteMode.MERGE, keys).incremental(retention));
    assertThat(rig.stop("out")).contains("the mode or keys of 'out' changed");
    assertThat(
            rig.millrace.run(Rig.named("out").keepingRows()).transform("out").failure().message())
        .contains("Cannot write 'out' as MERGE");

    rig.with(
            keyed("raw", "out", WriteMode.HISTORY, keys)
                .incremental(retention)
                .checks(List.of(Check.notNull("id"))))
        .run();
    assertThat(rig.rows("out")).containsExactly("1|1|a|1|2", "1|2|b|2|3", "1|3|c|3|null");
  }

  @Test
  void mergeTakesOverADatasetWhoseKeysAreUnique() {
    rig.storeIds("out", WriteMode.OVERWRITE, 1, 2);
    rig.write("raw/1.csv", "id,name", "2,b");

    assertThat(rig.with(keyed("raw", "out", WriteMode.MERGE, KeySpec.of("name"))).failure("out"))
        .contains("it has no column 'name'");
    rig.with(keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id"))).run();

    assertThat(rig.rows("out")).containsExactly("1|null", "2|b");
  }

  @Test
  void replacePartitionsKeepsTheOthers() {
    rig.with(
        copying("out", "raw")
            .output(
                new StoreSpec(
                    new DatasetName("out"),
                    WriteMode.REPLACE_PARTITIONS,
                    List.of("day"),
                    KeySpec.NONE,
                    false)));
    rig.write("raw/1.csv", "day,n", "1,1", "2,2", ",3").run();
    rig.write("raw/1.csv", "day,n", "2,20", "2,21", ",30").run();

    assertThat(rig.rows("out")).containsExactly("1|1", "2|20", "2|21", "null|30");
  }

  @Test
  void appendRefusesAChangedType() {
    rig.storeIds("out", WriteMode.OVERWRITE, 1);

    assertThatThrownBy(
            () -> rig.store("out", WriteMode.APPEND, "id: string", List.of(List.of("a"))))
        .hasMessageContaining("column 'id' is long there and string in the new rows");
  }

  @Test
  void incrementalMergeTakesOverAnInitialLoad() {
    rig.storeIds("dump", WriteMode.OVERWRITE, 1, 2);
    rig.with(copying("out", "dump").output("out")).run();

    rig.with(keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id")).incremental());
    rig.write("raw/1.csv", "id", "2", "3").run();

    assertThat(rig.rows("out")).containsExactly("1", "2", "3");
    assertThat(rig.write("raw/2.csv", "id", "4").run().transform("out").incremental()).isTrue();
  }

  @Test
  void initialLoadIsNotClearedForTheSakeOfAnotherOutput() {
    rig.storeIds("dump", WriteMode.OVERWRITE, 1, 2);
    rig.with(copying("out", "dump").output("out")).run();

    rig.with(
        keyed("raw", "out", WriteMode.MERGE, KeySpec.of("id"))
            .output(returned(StoreSpec.of(new DatasetName("copy"), WriteMode.AUTO)))
            .incremental()
            .compute(args -> Map.of("copy", args.frame("raw"), "out", args.frame("raw"))));

    assertThat(rig.write("raw/1.csv", "id", "3").failure("out"))
        .contains("would lose rows that dump may no longer have", "--full-refresh");
  }

  @Test
  void repeatedKeysAreRefusedEvenByARunThatWritesNothing() {
    StoreSpec merged =
        new StoreSpec(new DatasetName("out"), WriteMode.MERGE, List.of(), KeySpec.of("id"), false);
    rig.with(copying("out", "raw").output("out").incremental());
    rig.write("raw/1.csv", "id", "1", "1").run();

    rig.with(
        copying("out", "raw")
            .output(new OutputSpec("out", OutputSpec.Delivery.HANDLE, merged))
            .incremental()
            .compute(args -> null));

    assertThat(
            rig.millrace.run(Rig.named("out").keepingRows()).transform("out").failure().message())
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
    rig.with(copying("out", "raw").output("out")).write("raw/1.csv", "id", "1").run();

    rig.with(copying("out", "raw").output(byDay)).write("raw/1.csv", "id,day", "1,5");

    assertThat(rig.failure("out")).contains("it has no column 'day'", "--full-refresh");
  }
}
