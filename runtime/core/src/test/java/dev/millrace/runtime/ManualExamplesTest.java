package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Check;
import dev.millrace.api.Checks;
import dev.millrace.api.Emitter;
import dev.millrace.api.Incremental;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.OutputHandle;
import dev.millrace.api.Transform;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.event.Status;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The transforms that the manual shows. */
class ManualExamplesTest {
  @TempDir Path folder;

  public static final class Filter {
    @Transform
    @Incremental
    @Output("events/clean")
    public Frame clean(@Input("raw") Frame added) {
      return added.filter(col("user_id").isNotNull());
    }
  }

  public static final class NewDistinctRows {
    @Transform
    @Incremental
    public void users(@Input("raw") Frame added, @Output("users") OutputHandle<Frame> users) {
      Frame seen = added.select("user_id").distinct();
      users.write(seen.except(users.previous(seen.schema())));
    }
  }

  public static final class RunningTotal {
    @Transform
    @Incremental
    public void totals(@Input("raw") Frame added, @Output("totals") OutputHandle<Frame> totals) {
      Frame amounts = added.select("user_id", "amount");
      Frame all = amounts.union(totals.previous(amounts.schema()));
      totals.write(all.groupBy("user_id").agg(sum("amount").as("amount")), WriteMode.OVERWRITE);
    }
  }

  public static final class DailySnapshots {
    @Transform
    @Incremental
    @Output("stock/history")
    public Frame history(@Input(value = "raw", snapshot = true) Frame stock) {
      return stock.withColumn("day", currentDate());
    }
  }

  public static final class Generator {
    @Transform
    @Incremental
    public void batches(@Input("raw") Frame added, @Output("batches") Emitter<Frame> batches) {
      for (int rest = 0; rest < 3; rest++) {
        batches.emit(added.filter(col("id").mod(3).eq(rest)));
      }
    }
  }

  public static final class Merged {
    @Transform
    @Incremental
    @Output(
        value = "merged",
        mode = WriteMode.MERGE,
        keys = "id",
        orderBy = "day",
        deleteWhen = "gone")
    public Frame merged(@Input("raw") Frame changes) {
      return changes;
    }
  }

  public static final class Checked {
    @Transform
    @Output("clean")
    public Frame clean(@Input("raw") Frame orders) {
      return orders;
    }

    @Checks("clean")
    public List<Check> cleanChecks() {
      return List.of(Check.that("positive", col("amount").gt(0)).orQuarantine("rejects"));
    }
  }

  private TestProject twoBatches(Class<?> pattern) {
    TestProject project =
        TestProject.inMemory(folder)
            .with(pattern)
            .write("raw/1.csv", "user_id,amount", "1,10", ",5", "1,20");
    project.run();
    project.write("raw/2.csv", "user_id,amount", "1,1", "2,7");
    assertThat(project.run().transforms().get(0).incremental()).isTrue();
    assertThat(project.run().transforms().get(0).status()).isEqualTo(Status.CURRENT);
    return project;
  }

  @Test
  void filterAppendsWhatPasses() {
    try (TestProject project = twoBatches(Filter.class)) {
      assertThat(project.rows("events/clean")).containsExactly("1|1", "1|10", "1|20", "2|7");
    }
  }

  @Test
  void newDistinctRowsLeavesOutWhatIsStored() {
    try (TestProject project = twoBatches(NewDistinctRows.class)) {
      assertThat(project.rows("users")).containsExactly("1", "2", "null");
    }
  }

  @Test
  void runningTotalAddsToThePreviousOutput() {
    try (TestProject project = twoBatches(RunningTotal.class)) {
      assertThat(project.rows("totals")).containsExactly("1|31", "2|7", "null|5");
    }
  }

  @Test
  void dailySnapshotsKeepEachStateOfTheInput() {
    try (TestProject project =
        TestProject.inMemory(folder)
            .with(DailySnapshots.class)
            .write("raw/stock.csv", "item,left", "tea,5")) {
      project.run();
      assertThat(project.run().transform("history").status()).isEqualTo(Status.CURRENT);
      project.write("raw/stock.csv", "item,left", "tea,12").run();

      assertThat(project.rows("stock/history"))
          .map(row -> row.substring(0, row.lastIndexOf('|')))
          .containsExactly("tea|12", "tea|5");
    }
  }

  @Test
  void generatorCommitsEachBatch() {
    try (TestProject project =
        TestProject.inMemory(folder)
            .with(Generator.class)
            .write("raw/1.csv", "id", "1", "2", "3")) {
      project.run();
      assertThat(project.rows("batches")).containsExactly("1", "2", "3");
      assertThat(project.table("batches").files()).hasSize(3);
    }
  }

  @Test
  void mergeKeepsTheLatestChangeOfEachKey() {
    try (TestProject project = TestProject.inMemory(folder).with(Merged.class)) {
      project.write("raw/1.csv", "id,day,gone", "1,2,false", "2,2,false").run();
      project.write("raw/2.csv", "id,day,gone", "1,1,false", "2,3,true").run();
      assertThat(project.rows("merged")).containsExactly("1|2");
    }
  }

  @Test
  void checkQuarantinesWhatBreaksIt() {
    try (TestProject project =
        TestProject.inMemory(folder).with(Checked.class).write("raw/1.csv", "amount", "5", "-1")) {
      project.run();
      assertThat(project.rows("clean")).containsExactly("5");
      assertThat(project.rows("rejects")).containsExactly("-1|positive");
    }
  }
}
