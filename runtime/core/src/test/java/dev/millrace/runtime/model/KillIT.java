package dev.millrace.runtime.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.maintain.MaintainMode;
import dev.millrace.runtime.model.Contents.Stored;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills real processes with SIGKILL while they stage and commit, and expects each row exactly once
 * after the next run. {@code -Dmillrace.kills} and {@code -Dmillrace.seed} say how often and where.
 */
class KillIT {
  private static final int KILLS_PER_WAREHOUSE = 4;

  /** About as many as one run has, before and after its writes. */
  private static final int MOMENTS = 80;

  private static final int LONGEST_DELAY_MILLIS = 50;
  private static final int SIGKILL_STATUS = 128 + 9;

  @TempDir Path root;
  private final Random random = new Random(Long.getLong("millrace.seed", 0));

  @Test
  void killedRunsLoseAndDoubleNothing() throws Exception {
    int kills = Integer.getInteger("millrace.kills", 4);
    int first = random.nextInt(100);
    for (int done = 0; done < kills; done += KILLS_PER_WAREHOUSE) {
      try (Checked project = new Checked(first + done / KILLS_PER_WAREHOUSE)) {
        for (int kill = done; kill < Math.min(kills, done + KILLS_PER_WAREHOUSE); kill++) {
          project.land();
          kill(project);
          // Otherwise the next process recovers, and may be killed as it does.
          if (random.nextBoolean()) {
            project.runAndCheck();
          }
        }
        project.runAndCheck();
      }
    }
  }

  @Test
  void twoRunsAtOnceAddEachRowOnce() throws Exception {
    try (Checked project = new Checked(1)) {
      project.land();
      for (Process racer : List.of(start(project, -1), start(project, -1))) {
        String output = new String(racer.getInputStream().readAllBytes(), UTF_8);
        assertThat(racer.waitFor()).as(output).isZero();
      }
      project.check(2);
    }
  }

  private void kill(Checked project) throws IOException, InterruptedException {
    Process process = start(project, random.nextInt(MOMENTS));
    try (BufferedReader output = process.inputReader(UTF_8)) {
      List<String> lines =
          output.lines().takeWhile(line -> !line.equals(KilledProcess.READY)).toList();
      Thread.sleep(random.nextInt(1 + random.nextInt(LONGEST_DELAY_MILLIS)));
      assertThat(process.destroyForcibly().waitFor()).as("%s", lines).isEqualTo(SIGKILL_STATUS);
    } finally {
      process.destroyForcibly();
    }
  }

  private Process start(Checked project, int moment) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of("-Djava.io.tmpdir=" + root, "-cp", System.getProperty("java.class.path")));
    command.addAll(
        List.of(
            KilledProcess.class.getName(),
            project.folder.toString(),
            Integer.toString(project.number),
            Integer.toString(moment)));
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  /** A project, with what it should hold. */
  private final class Checked implements AutoCloseable {
    final int number;
    final Path folder;
    private final Millrace millrace;
    private final Feed feed = new Feed(false);
    private final Map<Code, Integer> pagesSeen = new HashMap<>();

    Checked(int number) {
      this.number = number;
      this.folder = root.resolve("project" + number);
      this.millrace = KilledProcess.project(folder, number).build();
    }

    void land() throws IOException {
      long part = feed.land(random);
      Files.writeString(
          Files.createDirectories(folder.resolve("raw")).resolve(part + ".csv"),
          Row.toCsv(feed.rowsOf(part)));
    }

    void runAndCheck() {
      assertThat(millrace.run(RunOptions.ALL.maintaining(MaintainMode.ALWAYS)).transforms())
          .extracting(TransformResult::failure)
          .containsOnlyNulls();
      check(1);
    }

    /** A cursor has fetched the pages of at least so many runs since the last check. */
    void check(int runs) {
      for (Code code : KilledProcess.codesOf(number)) {
        Stored found = new Stored(rows(code, "out"), rows(code, "second"), rows(code, "rejects"));
        List<Row> input = feed.rows();
        if (code.shape().reads == Shape.Reads.NOTHING) {
          int pages = found.out().size() + found.rejects().size();
          assertThat(pages)
              .as("%s", code)
              .isGreaterThanOrEqualTo(
                  pagesSeen.getOrDefault(code, 0) + runs * Shape.BATCHES_PER_RUN);
          pagesSeen.put(code, pages);
          input = LongStream.range(0, pages).mapToObj(Row::page).toList();
        }
        assertThat(found)
            .as("%s", code)
            .isEqualTo(Contents.EMPTY.plus(input, code).stored(code.shape()));
      }
    }

    private List<String> rows(Code code, String name) {
      return millrace
          .datasets()
          .find(new DatasetName(KilledProcess.folderOf(code) + name))
          .map(Project::rows)
          .orElse(List.of());
    }

    @Override
    public void close() {
      millrace.close();
    }
  }
}
