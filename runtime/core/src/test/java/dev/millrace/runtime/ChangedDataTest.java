package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.runtime.TestProject.named;
import static dev.millrace.runtime.Transforms.copying;
import static dev.millrace.runtime.Transforms.keyed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Check;
import dev.millrace.api.DatasetName;
import dev.millrace.api.IncrementalSpec;
import dev.millrace.api.KeySpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.WriteMode;
import dev.millrace.runtime.event.Status;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that move, and data that comes late or is corrected. */
class ChangedDataTest extends ProjectTestBase {
  private static final IncrementalSpec RETENTION = IncrementalSpec.DEFAULT.withAllowRetention();
  private static final KeySpec ORDERED = KeySpec.of("id").orderedBy("at");

  @BeforeEach
  void start() {
    project = TestProject.inMemory(folder);
  }

  private void readFirstFile() {
    project
        .with(copying("copy", "raw").output("out").incremental(RETENTION))
        .write("raw/in/a.csv", "id", "1")
        .run();
  }

  @ParameterizedTest
  @ValueSource(strings = {"raw/done/a.csv", "raw/in/a.done.csv", "raw/2024/in/a.csv", "raw/a.csv"})
  void fileThatMovesIsReadOnce(String to) throws IOException {
    readFirstFile();
    project.move("raw/in/a.csv", to);

    assertThat(project.run().transform("copy").status()).isEqualTo(Status.CURRENT);
    project.write("raw/in/a.csv", "id", "2").run();
    assertThat(project.rows("out")).containsExactly("1", "2");
  }

  @Test
  void fileThatIsCompressedIsReadOnce() throws IOException {
    readFirstFile();
    try (OutputStream packed =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("raw/in/a.csv.gz")))) {
      Files.copy(folder.resolve("raw/in/a.csv"), packed);
    }
    project.write("raw/in/b.csv", "id", "2").delete("raw/in/a.csv");

    project.run();

    assertThat(project.rows("out")).containsExactly("1", "2");
  }

  @ParameterizedTest
  @CsvSource({"1.csv, 2.csv", "01/data.csv, 02/data.csv", "day=a/data.csv, day=b/data.csv"})
  void newDeliveryWithTheContentOfAnExpiredOneIsNew(String first, String second)
      throws IOException {
    project
        .with(copying("copy", "raw").output("out").incremental(RETENTION))
        .write("raw/" + first, "id", "1");
    Files.setLastModifiedTime(folder.resolve("raw/" + first), FileTime.fromMillis(1000));
    project.run();

    project.write("raw/" + second, "id", "1").delete("raw/" + first);
    project.run();

    assertThat(project.rows("out")).hasSize(2);
  }

  @Test
  void fileOfTheSameSizeAndTimeIsNoticed() throws IOException {
    project.with(copying("copy", "raw").output("out")).write("raw/1.csv", "id", "1").run();
    FileTime time = Files.getLastModifiedTime(folder.resolve("raw/1.csv"));

    project.write("raw/new.tmp", "id", "2").delete("raw/1.csv");
    project.move("raw/new.tmp", "raw/1.csv");
    Files.setLastModifiedTime(folder.resolve("raw/1.csv"), time);
    project.run();

    assertThat(project.rows("out")).containsExactly("2");
  }

  @Test
  void historyIsCorrectedByAChangeOfTheSameOrder() {
    project.with(keyed("raw", "out", WriteMode.HISTORY, ORDERED).incremental());
    project.write("raw/1.csv", "id,at,city", "1,1,Austin", "1,2,Dalas", "1,3,Dallas").run();

    project.write("raw/2.csv", "id,at,city", "1,2,Dallas").run();
    assertThat(project.rows("out")).containsExactly("1|1|Austin|1|2", "1|2|Dallas|2|null");

    project.write("raw/3.csv", "id,at,city", "1,2,Austin").run();
    assertThat(project.rows("out")).containsExactly("1|1|Austin|1|3", "1|3|Dallas|3|null");
  }

  @ParameterizedTest
  @CsvSource({"MERGE, at", "MERGE,", "HISTORY, at"})
  void rebuildAndPreviewTakeTheCorrectionThatTheRunsTook(WriteMode mode, String order) {
    project.with(
        keyed("raw", "out", mode, order == null ? KeySpec.of("id") : ORDERED).incremental());
    project.write("raw/z.csv", "id,at,city", "1,1,Dalas", "2,1,Oslo").run();
    project.write("raw/a.csv", "id,at,city", "1,1,Dallas").run();
    List<String> taken = project.rows("out");

    assertThat(taken.get(0)).startsWith("1|1|Dallas");
    assertThat(TestProject.rows(project.millrace.preview(RunOptions.ALL).rows("out")))
        .isEqualTo(taken);
    for (int again = 0; again < 2; again++) {
      assertThat(project.run(RunOptions.ALL.fullyRefreshed()).transform("out").reason())
          .isEqualTo("full refresh");
      assertThat(project.rows("out")).isEqualTo(taken);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keyThatDropsRepeatsGivesTheSameRowsInARebuild(boolean onInput) {
    List<Check> unique = List.of(Check.unique("k").orQuarantine("repeats"));
    TransformBuilder copy = copying("copy", "raw").output("out").incremental();
    project.with(onInput ? copy.inputChecks("raw", unique) : copy.checks(unique));
    project.write("raw/1.csv", "k,n", "a,1", "b,1", "b,2").run();
    project.write("raw/2.csv", "k,n", "a,3", "b,3", "c,3").run();
    List<List<String>> taken = List.of(project.rows("out"), project.rows("repeats"));

    project.run(RunOptions.ALL.fullyRefreshed());

    assertThat(taken.get(0)).contains("a|1", "c|3").doesNotContain("a|3");
    assertThat(List.of(project.rows("out"), project.rows("repeats"))).isEqualTo(taken);
  }

  @Test
  void lateFileDoesNotWipeItsPartition() {
    StoreSpec days =
        new StoreSpec(
            new DatasetName("out"),
            WriteMode.REPLACE_PARTITIONS,
            List.of("day"),
            KeySpec.NONE,
            true);
    project
        .with(copying("out", "raw").output(days).incremental())
        .write("raw/1.csv", "day,n", "1,1", "2,2")
        .run();

    assertThat(project.write("raw/2.csv", "day,n", "1,10", "3,3").failure("out"))
        .contains("partition day=1", "--restate", "--force");
    project.run(named("out").restating(col("day").eq(1)));
    assertThat(project.rows("out")).containsExactly("1|1", "1|10", "2|2", "3|3");

    project.write("raw/3.csv", "day,n", "2,20").run(named("out").forced());
    assertThat(project.run(RunOptions.ALL.fullyRefreshed()).transform("out").warnings())
        .isNotEmpty();
    assertThat(project.rows("out")).containsExactly("1|1", "1|10", "2|20", "3|3");
  }

  @Test
  void historyClosesTheKeysThatAFullSnapshotLacks() {
    project.with(
        keyed("raw", "out", WriteMode.HISTORY, ORDERED.closingMissing())
            .checks(List.of(Check.notNull("city").orDrop())));
    project.write("raw/1.csv", "id,at,city", "1,1,Oslo", "2,1,Rome", "3,1,Bern").run();
    project.write("raw/1.csv", "id,at,city", "1,2,Oslo", "3,2,").run();
    project.write("raw/1.csv", "id,at,city", "1,3,Oslo", "2,3,Rome", "3,3,Bern").run();

    assertThat(project.rows("out"))
        .containsExactly("1|1|Oslo|1|null", "2|1|Rome|1|2", "2|3|Rome|3|null", "3|1|Bern|1|null");
    assertThat(project.write("raw/1.csv", "id,at,city", "1,4,Oslo", "2,5,Rome").failure("out"))
        .contains("one at for the whole snapshot");
    assertThat(project.write("raw/1.csv", "id,at,city", "1,2,Oslo").failure("out"))
        .contains("older than its history");
  }

  @Test
  void closeMissingIsRefusedForAddedRows() {
    project.with(keyed("raw", "out", WriteMode.HISTORY, ORDERED.closingMissing()).incremental());

    assertThatThrownBy(project::attempt)
        .hasMessageContaining("every key that did not change would end");
  }

  @Test
  void keepingRowsPassesOverADeletionButNotOverWhatWasAppended() {
    project.storeIds("in", WriteMode.OVERWRITE, 1, 2);
    project.with(copying("copy", "in").output("out").incremental(RETENTION)).run();
    project.millrace.datasets().delete(new DatasetName("in"), col("id").eq(1));
    project.storeIds("in", WriteMode.APPEND, 3);

    assertThat(project.stop("copy")).contains("in had rows changed or deleted");
    project.run(named("copy").keepingRows());

    assertThat(project.rows("out")).containsExactly("1", "2", "3");
  }
}
