package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WatchPreviewIT extends CommandTestBase {
  private static final String PREVIEW = "--preview --engine local";

  private void project(String methods, int settleSeconds) throws IOException {
    work.pipeline(methods)
        .write("in/0.csv", "id\n1\n2\n3\n")
        .write(
            "millrace.yaml",
            "params: {most: 9}\nsources:\n  orders: {path: in, settleSeconds: "
                + settleSeconds
                + "}\n");
    Files.setLastModifiedTime(work.folder.resolve("in/0.csv"), FileTime.from(Instant.EPOCH));
  }

  @Test
  void savedCodeAndSettingsRunAndMistakesAreShown() throws Exception {
    project(
        """
        static int calls;
        @Transform @Output("copy") public Frame copy(@Input("orders") Frame in, @Param("most") int most) {
          if (++calls > 2) { throw new IllegalStateException("an earlier run's static state"); }
          return in.filter(col("id").le(most)).limit(1); }""",
        600);
    try (Watching watch = new Watching(work, PREVIEW + " --report page.html")) {
      assertThat(watch.rowsOfNextRun()).isEqualTo(1);
      watch.edit("Demo.java", "limit.1", "limt(7");
      assertThat(watch.next().json().get("error").asText()).contains("Cannot compile", "limt");
      watch.edit("Demo.java", "limt", "limit");
      assertThat(watch.rowsOfNextRun()).isEqualTo(3);
      watch.edit("millrace.yaml", "most: 9}", "most: 2");
      assertThat(watch.next().json().get("error").asText()).contains("millrace.yaml");
      watch.edit("millrace.yaml", "most: 2", "most: 2}");
      assertThat(watch.rowsOfNextRun()).isEqualTo(2);
      for (int file = 1; file <= 3; file++) {
        watch.land("in/" + file + ".csv", "id\n-" + file + "\n");
        assertThat(watch.rowsOfNextRun()).isEqualTo(2 + file);
      }

      work.write("fresh_view.sql", "SELECT * FROM orders");
      assertThat(watch.succeeds().each("status")).containsKey("fresh_view");
      assertThat(work.folder.resolve("page.html")).content(UTF_8).contains("fresh_view");
      watch.edit("fresh_view.sql", "[*]", "raise_error('bad') AS x");
      assertThat(watch.next().json().get("status").asText()).isEqualTo("failed");
      Files.delete(work.folder.resolve("fresh_view.sql"));
      assertThat(watch.succeeds().each("status")).containsOnlyKeys("copy");
      watch.staysIdle();
      assertThat(work.folder.resolve("warehouse")).doesNotExist();
    }
  }

  @Test
  void editsLeaveNoClassesThreadsOrOpenFilesBehind() throws Exception {
    project(COPY.replace("return in;", "return in.limit(0);"), 600);
    List<String> kinds =
        List.of(
            "dev.millrace.cli.project.ProjectLoader", "java.lang.Thread", "java.io.FileDescriptor");
    try (Watching watch = new Watching(work, PREVIEW)) {
      watch.succeeds();
      Map<String, Long> first = new HashMap<>();
      for (String kind : kinds) {
        first.put(kind, watch.liveObjects(kind));
      }
      for (int edit = 1; edit <= 25; edit++) {
        watch.edit("Demo.java", "limit.\\d", "limit(" + edit % 4);
        assertThat(watch.rowsOfNextRun()).isEqualTo(edit % 4);
      }
      for (String kind : kinds) {
        assertThat(watch.liveObjects(kind)).as(kind).isBetween(1L, first.get(kind) + 5);
      }
    }
  }

  @Test
  void aRenamedFileIsTakenAtOnceWhileAnotherIsBeingWritten() throws Exception {
    project(COPY, 600);
    try (Watching watch = new Watching(work, PREVIEW)) {
      assertThat(watch.rowsOfNextRun()).isEqualTo(3);
      work.write("in/slow.csv", "id\n4\n");
      watch.await(() -> watch.errors().contains("slow.csv to stay unchanged"));
      watch.land("in/no line end.csv", "id\n5");
      assertThat(watch.rowsOfNextRun()).isEqualTo(4);

      work.write("staged/day/1.csv", "id\n6\n");
      Thread.sleep(50);
      Files.move(work.folder.resolve("staged/day"), work.folder.resolve("in/day"));
      assertThat(watch.rowsOfNextRun()).isEqualTo(5);

      // An export that is replaced must not look as if it had lost its rows in between.
      Files.delete(work.folder.resolve("in/0.csv"));
      watch.staysIdle();
      watch.land("in/slow.csv", "id\n4\n7\n");
      assertThat(watch.rowsOfNextRun()).isEqualTo(4);
    }
  }

  @Test
  void aFileThatIsWrittenInPlaceIsReadOnceItIsWhole() throws Exception {
    project(COPY, 2);
    try (Watching watch = new Watching(work, PREVIEW)) {
      watch.succeeds();
      work.write("in/slow.csv", "id\n");
      for (int id = 0; id < 10; id++) {
        Thread.sleep(300);
        Files.writeString(work.folder.resolve("in/slow.csv"), id + "\n", StandardOpenOption.APPEND);
      }
      assertThat(watch.rowsOfNextRun()).isEqualTo(13);

      Files.move(work.folder.resolve("in"), work.folder.resolve("away"));
      assertThat(watch.next().each("error").get("copy")).contains("does not exist");
      Files.move(work.folder.resolve("away"), work.folder.resolve("in"));
      assertThat(watch.rowsOfNextRun()).isEqualTo(13);
    }
  }

  @Test
  void filesThatTheRunFetchesAreReadAndStartNoOtherRun() throws Exception {
    project(
        """
        @Transform public Frame fetch(@Input("orders") Frame in) throws Exception {
          java.nio.file.Files.writeString(java.nio.file.Path.of("in", UUID.randomUUID() + ".csv"), "id\\n4\\n");
          return in; }
        @Transform(depends = "fetch") @Output("copy") public Frame copy(@Input("orders") Frame in) { return in; }""",
        1);
    try (Watching watch = new Watching(work, PREVIEW)) {
      assertThat(watch.succeeds().json().at("/transforms/1/outputs/0/rows").asLong())
          .isGreaterThan(3);
      watch.staysIdle();
      watch.staysIdle();
    }
  }

  @Test
  void aDatabaseIsPolledByItsCursor() throws Exception {
    String url = "jdbc:sqlite:" + work.folder.resolve("shop.db");
    work.pipeline(COPY)
        .write(
            "millrace.yaml",
            "sources:\n  orders: {url: '" + url + "', table: orders, cursor: id}\n");
    try (Connection database = DriverManager.getConnection(url);
        Statement sql = database.createStatement()) {
      sql.execute("CREATE TABLE orders (id INTEGER)");
      sql.execute("INSERT INTO orders VALUES (1)");
      try (Watching watch = new Watching(work, PREVIEW)) {
        assertThat(watch.rowsOfNextRun()).isEqualTo(1);
        sql.execute("INSERT INTO orders VALUES (1)");
        assertThat(watch.rowsOfNextRun()).isEqualTo(2);
        watch.edit("millrace.yaml", ", cursor: id", "");
        assertThat(watch.succeeds().err())
            .contains("'orders' start no run. Give it a 'cursor', or add --every");
      }
    }
  }

  @Test
  void theTimerRunsWithNoChangeUntilCtrlC() throws Exception {
    project(COPY, 600);
    try (Watching watch = new Watching(work, PREVIEW + " --every 200ms")) {
      watch.succeeds();
      assertThat(watch.succeeds().err()).contains("the timer is due");
      watch.process.destroy();
      assertThat(work.outcome(watch.process).exits(143).err()).doesNotContain("\tat ");
    }
  }

  @Test
  void wrongArgumentsEndItAtOnce() throws IOException {
    project(COPY, 600);
    assertRejected("watch --every often", "--every is 'often'", "such as 90s");
    assertRejected("watch --every 0s", "more than no time");
    assertRejected("watch --report Demo.java", "--report is 'Demo.java'", ".html");
    assertRejected("watch elsewhere", "There is no project folder");
  }
}
