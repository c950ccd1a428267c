package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.delta.DeltaTables;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class WatchIT extends CommandTestBase {

  /** The user's classes meet Spark in tasks, in their results and in generated code. */
  private static final String LOAD_AND_STAMP =
      """
      @Transform @Incremental @Output("all") public Frame load(@Input("orders") Frame in) { return in; }
      record Edition(int number) implements java.io.Serializable { int shown() { return number + /*edit*/0; } }
      @Transform @Output("edition") public org.apache.spark.sql.Dataset<org.apache.spark.sql.Row> edition(
          @Input("fixed") org.apache.spark.sql.Dataset<org.apache.spark.sql.Row> in) {
        Edition made = in.javaRDD().map(row -> new Edition(new Edition(0).shown())).first();
        var beans = in.map((org.apache.spark.api.java.function.MapFunction<org.apache.spark.sql.Row, Bean>) row -> new Bean(),
              org.apache.spark.sql.Encoders.bean(Bean.class)).toDF("id").distinct();
        return in.sparkSession().range(made.shown(), made.shown() + 1).join(beans.hint("broadcast"), "id"); }
      public static class Bean { public long getAt0() { return 2 * /*edit*/0; } public void setAt0(long id) {} }""";

  /** A short soak. Spark's pools hold a few class loaders, so those are counted in a preview. */
  @Test
  void manyRunsUseTheNewestCodeKeepFewFilesAndLeaveNothingBehind() throws Exception {
    work.pipeline(LOAD_AND_STAMP)
        .write("in/0.csv", "id\n0\n")
        .write(
            "millrace.yaml",
            "sources:\n  orders: {path: in, settleSeconds: 0}\n  fixed: {path: orders.csv, settleSeconds: 0}\n");
    try (Watching watch = new Watching(work, "")) {
      watch.succeeds();
      List<Long> early = List.of();
      for (int file = 1; file <= 36; file++) {
        watch.land("in/" + file + ".csv", "id\n" + file + "\n");
        assertThat(watch.succeeds().each("reason").get("load")).contains("gained 1 file");
        if (file % 9 == 0) {
          watch.edit("Demo.java", "(edit\\*/|etAt)\\d+", "$1" + file);
          assertThat(watch.succeeds().each("status")).containsEntry("load", "current");
          assertThat(show("edition")).containsExactly("id", Integer.toString(2 * file));
        }
        if (file == 9) {
          early = leftovers(watch);
        }
      }
      List<Long> late = leftovers(watch);
      assertThat(late.get(0)).as("runtimes").isLessThanOrEqualTo(early.get(0) + 2);
      assertThat(late.get(1)).as("threads").isBetween(1L, early.get(1) + 2);
      assertThat(late.get(2)).as("open files").isLessThan(early.get(2) + 7);
      assertThat(watch.errors()).containsOnlyOnce("Compacted the small files of all");
      assertThat(
              DeltaTables.latest(Location.of(work.folder.resolve("warehouse/all")))
                  .orElseThrow()
                  .files())
          .hasSizeLessThan(8);
      assertThat(show("all")).hasSize(38).doesNotHaveDuplicates();
    }
  }

  private static List<Long> leftovers(Watching watch) throws IOException {
    return List.of(
        watch.liveObjects(Millrace.class.getName()),
        watch.ownThreads(),
        watch.liveObjects("java.io.FileDescriptor"));
  }

  @Test
  void otherWritersHaveTheLockBetweenRunsAndTheirVersionsAreSeen() throws Exception {
    work.pipeline(
            """
        @Transform @Output("both") public Frame both(@Input("imported") Frame own, @Input("table") Frame other) throws Exception {
          return own.union(other); }""")
        .write("millrace.yaml", "sources:\n  table: elsewhere/table\n");
    work.millrace("dataset import orders.csv table --warehouse elsewhere").exits(0);
    try (Watching watch = new Watching(work, "")) {
      assertThat(watch.next().json().get("error").asText()).contains("imported");
      work.millrace("dataset import orders.csv imported").exits(0);
      assertThat(watch.rowsOfNextRun()).isEqualTo(6);
      work.millrace("dataset import orders.csv imported --mode append").exits(0);
      watch.succeeds();
      work.millrace("dataset import orders.csv table --mode append --warehouse elsewhere").exits(0);
      watch.succeeds();
      assertThat(show("both")).hasSize(13);
      watch.staysIdle();

      watch.edit(
          "Demo.java",
          "@Transform",
          "@Transform public void nap() throws Exception { Thread.sleep(600_000); } @Transform");
      watch.await(() -> watch.errors().contains("[nap] started"));
      watch.process.destroy();
      Outcome ended = work.outcome(watch.process).exits(143);
      assertThat(ended.out().lines()).hasSize(5);
      assertThat(ended.err()).doesNotContain("\tat ").doesNotEndWith("ends it.\n");
    }
  }
}
