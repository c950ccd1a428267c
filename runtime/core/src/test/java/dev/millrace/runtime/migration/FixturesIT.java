package dev.millrace.runtime.migration;

import static dev.millrace.runtime.run.Forecast.Action.AFTER_UPSTREAM;
import static dev.millrace.runtime.run.Forecast.Action.CURRENT;
import static dev.millrace.runtime.run.Forecast.Action.INCREMENTAL;
import static dev.millrace.runtime.run.Forecast.Action.SNAPSHOT;
import static dev.millrace.runtime.run.Forecast.Action.STOP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.DatasetName;
import dev.millrace.api.Incremental;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformContext;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.run.Forecast;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every warehouse of format 1 opens, is current where it was, and goes on to the right rows. */
class FixturesIT {
  @TempDir Path folder;
  private final List<String> logged = new CopyOnWriteArrayList<>();
  private Fixture fixture;
  private Millrace millrace;

  @AfterEach
  void close() {
    millrace.close();
  }

  @Test
  void unfinishedGeneratorIsTakenBack() throws IOException {
    open("generator", ReleasedPipelines.Generator.class, INCREMENTAL, AFTER_UPSTREAM);
    landAndRun();
    assertThat(rows("batches")).isEqualTo("1 2 3 4 5 6 7").isEqualTo(rows("copy"));
  }

  @Test
  void unfinishedFirstBuildOfAGeneratorIsTakenBack() throws IOException {
    open("generator-first-build", ReleasedPipelines.Generator.class, SNAPSHOT, AFTER_UPSTREAM);
    landAndRun();
    assertThat(rows("batches")).isEqualTo("1 2 3 7").isEqualTo(rows("copy"));
  }

  @Test
  void batchesWhoseFileHasExpiredStay() throws IOException {
    open("generator-expired", ReleasedPipelines.Generator.class, INCREMENTAL, AFTER_UPSTREAM);
    landAndRun();
    assertThat(rows("batches")).isEqualTo("1 2 3 4 5 6 7").isEqualTo(rows("copy"));
  }

  @Test
  void generatorWithNoInputStopsUntilItsBatchesAreDropped() throws IOException {
    open("generator-no-input", ReleasedPipelines.Pages.class, STOP);
    assertThat(millrace.plan(RunOptions.ALL).entries().get(0).reason())
        .contains("dataset restore pages --version 3");
    millrace.datasets().restore(new DatasetName("pages"), 3);
    run(RunOptions.ALL);
    assertThat(rows("pages")).isEqualTo("0 1 2 3 4 5");
  }

  @Test
  void crashBetweenTwoOutputsIsTakenBack() throws IOException {
    open("between-appends", ReleasedPipelines.TwoAppends.class, INCREMENTAL);
    landAndRun();
    assertThat(List.of(rows("odd"), rows("even"))).containsExactly("1 3 5 7", "2 4 6");
  }

  @Test
  void crashBetweenTwoFirstOutputsIsTakenBack() throws IOException {
    open("between-first-appends", ReleasedPipelines.TwoAppends.class, SNAPSHOT);
    landAndRun();
    assertThat(List.of(rows("odd"), rows("even"))).containsExactly("1 3 7", "2");
  }

  @Test
  void crashAfterTheLastOutputHasFinished() throws IOException {
    open("after-appends", ReleasedPipelines.TwoAppends.class, CURRENT);
    landAndRun();
    assertThat(List.of(rows("odd"), rows("even"))).containsExactly("1 3 5 7", "2 4 6");
  }

  @Test
  void crashAfterAnOverwriteIsTakenBack() throws IOException {
    open("after-overwrite", ReleasedPipelines.RunningTotal.class, INCREMENTAL);
    landAndRun();
    assertThat(List.of(rows("total"), rows("seen"))).containsExactly("120", "1 2 3 4 5 6 7");
  }

  @Test
  void cursorOfAVoidTransformCarriesOver() throws IOException {
    open("void-cursor", ReleasedPipelines.VoidCursor.class, SNAPSHOT);
    run(RunOptions.ALL);
    assertThat(logged).containsExactly("sent xxx");
  }

  /** {@link ReleasedPipelines.PassingCursor} after the upgrade step that its stop asks for. */
  public static final class PassingCursor {
    @Transform
    @Incremental
    @Output("fetched")
    public Frame fetch(TransformContext context) {
      return new ReleasedPipelines.PassingCursor().fetch(context);
    }

    @Transform
    @Incremental
    @Output(value = "kept", mode = WriteMode.APPEND)
    public Frame keep(@Input(transform = "fetch") Frame page) {
      return page;
    }
  }

  @Test
  void cursorThatPassedRowsOnCarriesOverOnceTheyAreStored() throws IOException {
    open("passing-cursor", ReleasedPipelines.PassingCursor.class, STOP, AFTER_UPSTREAM);
    reopen(PassingCursor.class, builder -> builder);
    run(RunOptions.ALL.selecting("fetch"));
    run(RunOptions.ALL.selecting("keep").keepingRows());
    run(RunOptions.ALL);
    assertThat(rows("kept")).isEqualTo("0 1 2 3");
  }

  @Test
  void rowsOfExpiredFilesStayAndAreNotReadTwice() throws IOException {
    open("expired", ReleasedPipelines.Retention.class, CURRENT);
    run(RunOptions.ALL.fullyRefreshed());
    fixture.write("raw/1.csv", "id,day,amount\n1,1,10\n2,1,20\n3,1,-30\n");
    landAndRun();
    assertThat(rows("events")).isEqualTo("1 2 3 4 5 6 7");
  }

  @Test
  void branchGoesOnAndLeavesMainInFormat1() throws IOException {
    open("branch", ReleasedPipelines.Chain.class, INCREMENTAL, AFTER_UPSTREAM, AFTER_UPSTREAM);
    reopen(ReleasedPipelines.Chain.class, builder -> builder.branch("trial"));
    expectPlan(CURRENT, CURRENT, CURRENT);
    assertThat(landAndRun().transform("ids").incremental()).isTrue();
    assertThat(List.of(rows("ids"), rows("total"))).containsExactly("1 2 3 4 5 6 7", "120");
    assertThat(fixture.folder().resolve("warehouse/ids/_millrace/builds")).doesNotExist();

    reopen(ReleasedPipelines.Chain.class, builder -> builder);
    assertThat(rows("ids")).isEqualTo("1 2 3");
    assertThat(run(RunOptions.ALL).transform("ids").incremental()).isTrue();
    assertThat(rows("ids")).isEqualTo("1 2 3 4 5 6 7");
  }

  @Test
  void changeLogsStillPlaceLateChanges() throws IOException {
    open("change-log", ReleasedPipelines.ChangeLogs.class, CURRENT, CURRENT);
    fixture.write("raw/3.csv", "id,day,amount\n1,3,11\n2,3,22\n");
    run(RunOptions.ALL);
    assertThat(rows("merged")).isEqualTo("2|5|20");
    assertThat(rows("history"))
        .isEqualTo("1|1|10|1|3 1|3|11|3|5 1|5|-1|5|null 2|1|20|1|3 2|3|22|3|5 2|5|20|5|null");
  }

  @Test
  void oldVersionIsRestoredWithItsQuarantine() throws IOException {
    open("quarantine", ReleasedPipelines.Quarantine.class, CURRENT);
    millrace.datasets().restore(new DatasetName("clean"), 0);
    assertThat(List.of(rows("clean"), rows("rejects")))
        .containsExactly("1|10 2|20", "3|-30|positive");
    expectEachRowOnceInOutputOrQuarantine();
  }

  @Test
  void quarantineGoesOn() throws IOException {
    open("quarantine", ReleasedPipelines.Quarantine.class, CURRENT);
    expectEachRowOnceInOutputOrQuarantine();
  }

  @Test
  void quarantineFollowsAnOutputThatWasRestoredBefore() throws IOException {
    open("restored", ReleasedPipelines.Quarantine.class, INCREMENTAL);
    expectEachRowOnceInOutputOrQuarantine();
  }

  private void expectEachRowOnceInOutputOrQuarantine() throws IOException {
    assertThat(landAndRun().transform("clean").incremental()).isTrue();
    assertThat(rows("clean")).isEqualTo("1|10 2|20 4|40 6|60 7|70");
    assertThat(rows("rejects")).isEqualTo("3|-30|positive 5|-50|positive");
  }

  @ParameterizedTest
  @ValueSource(strings = {"compacted", "older-code"})
  void chainGoesOnIncrementally(String name) throws IOException {
    open(name, ReleasedPipelines.Chain.class, CURRENT, CURRENT, CURRENT);
    assertThat(landAndRun().transforms())
        .extracting(TransformResult::incremental)
        .containsExactly(true, true, false);
    assertThat(List.of(rows("ids"), rows("total"))).containsExactly("1 2 3 4 5 6 7", "120");
  }

  @Test
  void someoneElsesRowsAreKept() throws IOException {
    open("imported-into", ReleasedPipelines.Retention.class, STOP);
    run(RunOptions.ALL.selecting("events").keepingRows());
    landAndRun();
    assertThat(rows("events")).isEqualTo("1 1 2 2 3 3 7");
  }

  @Test
  void derivedDatasetFollowsItsInput() throws IOException {
    open("derived", ReleasedPipelines.Derived.class, CURRENT, CURRENT);
    landAndRun();
    assertThat(rows("by_day")).isEqualTo("1|30 2|100 3|70");
  }

  @Test
  void historyOfSnapshotsOutlivesABareFullRefresh() throws IOException {
    open("snapshots", ReleasedPipelines.Snapshots.class, CURRENT, CURRENT);
    run(RunOptions.ALL.fullyRefreshed());
    Files.delete(fixture.folder().resolve("raw/2.csv"));
    landAndRun();
    assertThat(rows("stock")).isEqualTo("1|1 2|1 3|1 4|2 5|2 6|2 7|3").isEqualTo(rows("log"));
  }

  private void open(String name, Class<?> pipeline, Forecast.Action... plan) throws IOException {
    fixture = Fixture.copy(name, folder);
    reopen(pipeline, builder -> builder);
    expectPlan(plan);
  }

  private void reopen(Class<?> pipeline, UnaryOperator<Millrace.Builder> more) {
    if (millrace != null) {
      millrace.close();
    }
    millrace =
        more.apply(fixture.builder(pipeline))
            .listener(
                event -> {
                  if (event instanceof RunEvent.Logged line) {
                    logged.add(line.line());
                  }
                })
            .build();
  }

  /** Commands that only read must leave every byte as it was. */
  private void expectPlan(Forecast.Action... actions) throws IOException {
    Map<String, String> before = fixture.contents();
    List<Forecast.Entry> entries = millrace.plan(RunOptions.ALL).entries();
    assertThat(entries)
        .as("%s", entries.stream().map(Forecast.Entry::reason).toList())
        .extracting(Forecast.Entry::action)
        .containsExactly(actions);
    millrace.lineage(RunOptions.ALL);
    for (DatasetName dataset : millrace.datasets().list()) {
      assertThat(
              millrace.datasets().builtBy(dataset, millrace.datasets().find(dataset).orElseThrow()))
          .isPresent();
    }
    assertThat(fixture.contents()).isEqualTo(before);
  }

  private RunResult landAndRun() throws IOException {
    fixture.write("raw/3.csv", "id,day,amount\n7,3,70\n");
    return run(RunOptions.ALL);
  }

  private RunResult run(RunOptions options) {
    RunResult result = millrace.run(options);
    assertThat(result.transforms()).extracting(TransformResult::failure).containsOnlyNulls();
    return result;
  }

  /** Sorted, with a bar between values and a space between rows. */
  private String rows(String alias) {
    return millrace
        .datasets()
        .find(new DatasetName(alias))
        .orElseThrow()
        .read(alias)
        .read()
        .toRows()
        .stream()
        .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining("|")))
        .sorted()
        .collect(Collectors.joining(" "));
  }
}
