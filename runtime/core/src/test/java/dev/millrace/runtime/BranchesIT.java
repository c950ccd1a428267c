package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.*;
import static dev.millrace.runtime.Transforms.copying;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Check;
import dev.millrace.api.DatasetName;
import dev.millrace.api.TransformBuilder;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BranchesIT {
  @TempDir Path folder;
  private TestProject main;
  private TestProject branch;

  private static TransformBuilder first() {
    return copying("first", "raw").output("first").incremental();
  }

  private static TransformBuilder second() {
    return copying("second", "first").output("second").incremental();
  }

  private static TransformBuilder total() {
    return copying("total", "second")
        .output("total")
        .compute(args -> args.frame("second").agg(sum("id").as("total")));
  }

  @BeforeEach
  void buildMain() {
    main =
        TestProject.onDelta(folder).with(first(), second(), total()).write("raw/1.csv", "id", "1");
    main.run();
    branch =
        TestProject.onDelta(folder, builder -> builder.branch("feature/x"))
            .with(first(), second(), total());
  }

  @AfterEach
  void stop() {
    main.close();
    branch.close();
  }

  /** Each of main's files with its size and time. */
  private List<String> mainFiles() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("warehouse"))) {
      return files
          .filter(file -> Files.isRegularFile(file) && !file.toString().contains("_branches"))
          .map(file -> file + " " + file.toFile().length() + " " + file.toFile().lastModified())
          .sorted()
          .toList();
    }
  }

  @Test
  void onlyWhatAChangeAffectsIsRebuilt() throws IOException {
    List<String> before = mainFiles();

    RunResult result =
        branch
            .with(
                first(),
                second(),
                total().compute(args -> args.frame("second").agg(sum("id").plus(100).as("total"))))
            .run();

    assertThat(result.transforms())
        .extracting(TransformResult::status)
        .containsExactly(Status.CURRENT, Status.CURRENT, Status.SUCCEEDED);
    assertThat(List.of(main.rows("total"), branch.rows("total")))
        .containsExactly(List.of("1"), List.of("101"));
    assertThatThrownBy(() -> branch.millrace.datasets().vacuum(new DatasetName("first")))
        .hasMessageContaining("never changes the main warehouse");
    assertThat(main.millrace.datasets().branches()).containsExactly("feature/x");
    main.millrace.datasets().deleteBranch("feature/x");
    assertThat(main.millrace.datasets().branches()).isEmpty();
    assertThat(mainFiles()).isEqualTo(before);
  }

  @Test
  void incrementalOutputsCarryOnFromMainWithoutCopying() throws IOException {
    main.write("raw/2.csv", "id", "2").run(RunOptions.ALL.selecting("first"));
    List<String> before = mainFiles();

    RunResult result = branch.write("raw/3.csv", "id", "3").run();

    assertThat(result.transform("first").reason()).isEqualTo("raw gained 1 file");
    assertThat(result.transform("second").reason()).isEqualTo("first gained 2 rows");
    assertThat(branch.rows("second")).containsExactly("1", "2", "3");
    assertThat(branch.table("first").files())
        .filteredOn(file -> !file.path().startsWith("file:"))
        .hasSize(1);
    branch.millrace.datasets().optimize(new DatasetName("first"));
    branch.millrace.datasets().vacuum(new DatasetName("first"));
    assertThat(branch.run().transforms())
        .extracting(TransformResult::status)
        .containsOnly(Status.CURRENT);
    assertThat(mainFiles()).isEqualTo(before);
    assertThat(main.rows("second")).containsExactly("1");
  }

  @Test
  void vacuumKeepsTheFilesThatABranchUses() throws IOException {
    DatasetName first = new DatasetName("first");
    branch.write("raw/2.csv", "id", "2").run(RunOptions.ALL.selecting("first"));
    main.run(RunOptions.ALL.selecting("first").fullyRefreshed());
    Outsider.spark()
        .sql(
            "ALTER TABLE delta.`"
                + folder.resolve("warehouse/first")
                + "` SET TBLPROPERTIES ('delta.deletedFileRetentionDuration' = '0 hours')");
    try (Stream<Path> files = Files.walk(folder.resolve("warehouse/first"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".parquet")).toList()) {
        Files.setLastModifiedTime(file, FileTime.fromMillis(1000));
      }
    }

    assertThat(main.millrace.datasets().vacuum(first)).isZero();
    assertThat(branch.rows("first")).containsExactly("1", "2");
    main.millrace.datasets().deleteBranch("feature/x");
    assertThat(main.millrace.datasets().vacuum(first)).isEqualTo(1);
    assertThat(main.run(RunOptions.ALL.selecting("first")).transform("first").status())
        .isEqualTo(Status.CURRENT);
  }

  @Test
  void restoredVersionThatHadBeenCompactedIsStillItsTransformsOwn() {
    RunOptions first = RunOptions.ALL.selecting("first");
    main.write("raw/2.csv", "id", "2").run(first);
    long compacted = main.millrace.datasets().optimize(new DatasetName("first"));
    main.write("raw/3.csv", "id", "3").run(first);
    main.millrace.datasets().restore(new DatasetName("first"), compacted);

    assertThat(main.run(first).transform("first").reason()).isEqualTo("raw gained 1 file");
    assertThat(main.rows("first")).containsExactly("1", "2", "3");
  }

  @Test
  void runAfterARestoreAddsTheLaterRowsOnceAndReadersRebuild() {
    main.write("raw/2.csv", "id", "2").run();
    main.millrace.datasets().restore(new DatasetName("first"), 0);
    assertThat(main.rows("first")).containsExactly("1");

    RunResult result = main.run();

    assertThat(
            List.of(
                result.transform("first").incremental(), result.transform("second").incremental()))
        .containsExactly(true, false);
    assertThat(main.rows("second")).containsExactly("1", "2");
  }

  @Test
  void quarantineIsBranchedWhereItsOutputWas() {
    List<Check> positive = List.of(Check.that("positive", col("id").gt(0)).orQuarantine("rejects"));
    main.with(first().checks(positive)).write("raw/2.csv", "id", "-2").run();
    main.write("raw/3.csv", "id", "-3");
    branch.with(first().checks(positive).checks(List.of(Check.rowCountAtLeast(9)))).attempt();
    main.run();

    branch.with(first().checks(positive)).write("raw/4.csv", "id", "-4").run();

    assertThat(branch.rows("rejects")).containsExactly("-2|positive", "-3|positive", "-4|positive");
    assertThat(main.rows("rejects")).hasSize(2);
  }
}
