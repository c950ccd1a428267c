package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.runtime.TestProject.named;
import static dev.millrace.runtime.Transforms.copying;
import static dev.millrace.runtime.Transforms.effect;
import static dev.millrace.runtime.Transforms.keyed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Check;
import dev.millrace.api.DatasetName;
import dev.millrace.api.KeySpec;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What users do to datasets by hand, and what the next run makes of it. */
class DatasetEditsTest extends ProjectTestBase {
  private static final DatasetName OUT = new DatasetName("out");
  private static final KeySpec ORDERED = KeySpec.of("id").orderedBy("at");

  private Datasets datasets;

  @BeforeEach
  void start() {
    project =
        TestProject.inMemory(folder).write("raw/1.csv", "id,at,name", "1,1,a", "1,2,a", "2,1,b");
    datasets = project.millrace.datasets();
  }

  @Test
  void deletedRowLeavesItsChangeLogAndItsReadersAndDoesNotComeBack() {
    project
        .with(
            keyed("raw", "out", WriteMode.HISTORY, ORDERED).incremental(),
            copying("reader", "out").output("read"))
        .run();

    assertThat(datasets.delete(OUT, col("id").eq(1))).isEqualTo(1);
    project.write("raw/2.csv", "id,at,name", "3,1,c").run();
    project.run(RunOptions.ALL.fullyRefreshed());

    assertThat(project.rows("out"))
        .isEqualTo(project.rows("read"))
        .containsExactly("2|1|b|1|null", "3|1|c|1|null");
    assertThat(project.rows("out__changes")).isEmpty();
  }

  @Test
  void deletedRowIsNotReadAgainFromAnInputThatStillHasIt() {
    project.with(keyed("raw", "out", WriteMode.MERGE, ORDERED)).run();
    datasets.delete(OUT, col("id").eq(1));
    assertThat(project.run().transform("out").status()).isEqualTo(Status.CURRENT);

    assertThat(project.write("raw/2.csv", "id,at,name", "3,1,c").stop("out"))
        .contains("deleted from it by hand");
    project.write("raw/1.csv", "id,at,name", "2,1,b").run();

    assertThat(project.rows("out")).containsExactly("2|1|b", "3|1|c");
  }

  @Test
  void deletingFromADerivedDatasetPointsToItsInputs() {
    project.with(copying("copy", "raw").output("out")).run();

    assertThatThrownBy(() -> datasets.delete(OUT, col("id").eq(1)))
        .hasMessageContaining("makes 'out' again from raw");
  }

  @Test
  void renamedDatasetGoesOnWithItsChangeLogAndItsReaders() {
    Function<String, Object[]> pipeline =
        alias ->
            new Object[] {
              keyed("raw", alias, WriteMode.HISTORY, ORDERED)
                  .incremental()
                  .checks(List.of(Check.notNull("id").orQuarantine("rejects"))),
              copying("reader", alias).output("read").incremental()
            };
    project.with(pipeline.apply("out")).run();

    datasets.rename(OUT, new DatasetName("people/history"));

    assertThat(project.with(pipeline.apply("people/history")).run().transforms())
        .extracting(TransformResult::status)
        .containsOnly(Status.CURRENT);
    assertThat(datasets.list())
        .map(DatasetName::alias)
        .containsExactly("people/history", "people/history__changes", "read", "rejects");
    assertThatThrownBy(() -> datasets.rename(new DatasetName("read"), new DatasetName("rejects")))
        .hasMessageContaining("already a dataset 'rejects'");
  }

  @Test
  void droppedDatasetIsBuiltAfreshAndItsQuarantineHasEachRejectOnce() {
    project
        .with(
            copying("copy", "raw")
                .output("out")
                .incremental()
                .checks(List.of(Check.that("one", col("id").eq(1)).orQuarantine("rejects"))))
        .run();

    datasets.drop(OUT);

    assertThat(project.has("out")).isFalse();
    assertThat(project.run().transform("copy").reason()).isEqualTo("first build");
    assertThat(project.rows("rejects")).containsExactly("2|1|b|one");
  }

  @Test
  void importDoesNotOverwriteAHistoryUnasked() {
    project.with(keyed("raw", "out", WriteMode.HISTORY, ORDERED)).run();

    assertThatThrownBy(() -> project.storeIds("out", WriteMode.OVERWRITE, 9))
        .hasMessageContaining("--replace");
    datasets.replace(
        MemorySource.ofRows("ids", Schema.parse("id: long"), List.of(List.of(9L))), OUT);
    assertThat(project.rows("out")).containsExactly("9");
  }

  @Test
  void branchLeavesEffectsAndHooksOutUnlessTheyAreNamed() {
    List<String> effects = new CopyOnWriteArrayList<>();
    try (TestProject branch = TestProject.inMemory(folder, builder -> builder.branch("trial"))) {
      branch.with(
          copying("copy", "raw").output("out").onSuccess(context -> effects.add("hook")),
          effect("export", context -> effects.add("export on " + context.branch().orElseThrow()))
              .input("out"));

      branch.run();
      branch.run(named("copy+").forced());
      assertThat(effects).isEmpty();

      branch.run(RunOptions.ALL.selecting("copy", "export").forced());
      assertThat(effects).containsExactly("hook", "export on trial");
    }
  }
}
