package dev.millrace.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills real processes with SIGKILL, and expects the next run to end as an undisturbed one does.
 */
class KillIT {
  /** Waits for the victim to print {@code line}, and then for {@code millis} more. */
  private record Point(
      String transform, boolean firstBuild, int commits, String line, long millis) {
    static Point afterCommit(String transform, int commits) {
      return new Point(transform, false, commits, "standing", 0);
    }

    static Point during(String transform, String line, long millis) {
      return new Point(transform, false, 0, line, millis);
    }

    Point inFirstBuild() {
      return new Point(transform, true, commits, line, millis);
    }
  }

  /**
   * The points of one list are hit one after another on one warehouse, so later kills land in the
   * recovery from earlier ones.
   */
  private static final List<List<Point>> KILLS =
      List.of(
          List.of(
              Point.afterCommit("halves", 1),
              Point.during("halves", "writing", 0),
              Point.afterCommit("halves", 2)),
          List.of(
              Point.during("halves", "writing", 2500).inFirstBuild(),
              Point.afterCommit("halves", 1).inFirstBuild()),
          List.of(
              Point.afterCommit("batches", 1),
              Point.afterCommit("batches", 2),
              Point.during("batches", "committed", 60),
              Point.afterCommit("batches", 3)),
          List.of(Point.afterCommit("batches", 2).inFirstBuild()),
          List.of(Point.afterCommit("merged", 1), Point.during("merged", "committed", 15)),
          List.of(
              Point.during("history", "writing", 1500),
              Point.afterCommit("history", 1),
              Point.afterCommit("history", 2)),
          List.of(Point.during("days", "writing", 3000), Point.afterCommit("days", 1)),
          List.of(Point.afterCommit("clean", 1), Point.during("clean", "committed", 5)),
          List.of(
              Point.afterCommit("totals", 1),
              Point.during("totals", "writing", 0),
              Point.during("totals", "committed", 25)));

  @TempDir static Path folders;
  private static Path built;
  private static Map<String, List<String>> afterFirst;
  private static Map<String, List<String>> afterSecond;

  @BeforeAll
  static void runUndisturbed() throws IOException {
    built = folders.resolve("built");
    try (Rig rig = landFirst(folders.resolve("undisturbed"))) {
      rig.run();
      afterFirst = contents(rig, Victim.DATASETS);
      rig.write(
          "raw/2.csv",
          "id,day,amount,gone",
          "1,2,11,false",
          "2,2,-5,true",
          "5,2,50,false",
          "6,2,60,false");
      Rig.copy(rig.folder, built);
      rig.run();
      afterSecond = contents(rig, Victim.DATASETS);
    }
    assertThat(afterSecond.get("batches")).hasSize(8);
    assertThat(afterSecond.get("sum")).containsExactly("136");
  }

  private static Rig landFirst(Path folder) {
    return Rig.onDelta(folder)
        .with(Victim.class)
        .write(
            "raw/1.csv",
            "id,day,amount,gone",
            "1,1,10,false",
            "2,1,20,false",
            "3,1,30,false",
            "4,1,-40,false");
  }

  private static Map<String, List<String>> contents(Rig rig, List<String> datasets) {
    return datasets.stream().collect(Collectors.toMap(alias -> alias, rig::rows));
  }

  @TestFactory
  Stream<DynamicTest> nextRunEndsAsAnUndisturbedOne() {
    ExecutorService killers = Executors.newFixedThreadPool(2);
    List<Future<Path>> killed =
        KILLS.stream().map(points -> killers.submit(() -> killAt(points))).toList();
    killers.shutdown();
    return IntStream.range(0, KILLS.size())
        .mapToObj(
            i ->
                DynamicTest.dynamicTest(
                    KILLS.get(i).toString(),
                    () -> {
                      Point point = KILLS.get(i).get(0);
                      try (Rig rig = Rig.onDelta(killed.get(i).get()).with(Victim.class)) {
                        List<String> datasets =
                            rig
                                .run(RunOptions.ALL.selecting(point.transform()))
                                .transform(point.transform())
                                .outputs()
                                .stream()
                                .map(output -> output.dataset().alias())
                                .toList();

                        assertThat(point.firstBuild() ? afterFirst : afterSecond)
                            .containsAllEntriesOf(contents(rig, datasets));
                        assertThat(datasets).isNotEmpty();
                      }
                    }));
  }

  private static Path killAt(List<Point> points) throws Exception {
    Path folder = Files.createTempDirectory(folders, "killed");
    if (points.get(0).firstBuild()) {
      landFirst(folder).close();
    } else {
      Rig.copy(built, folder);
    }
    for (Point point : points) {
      Process victim = start(folder, point.transform(), point.commits());
      try (BufferedReader output = victim.inputReader(UTF_8)) {
        List<String> lines = output.lines().takeWhile(line -> !line.equals(point.line())).toList();
        // A timed kill before this one may have come too late to stop the build.
        assertThat(victim.isAlive() || lines.contains("current"))
            .as("%s reached, after %s", point, lines)
            .isTrue();
        Thread.sleep(point.millis());
        victim.destroyForcibly().waitFor();
      } finally {
        victim.destroyForcibly();
      }
    }
    return folder;
  }

  @Test
  void twoRunsAtOnceAddEachRowOnce() throws Exception {
    Path folder = folders.resolve("raced");
    Rig.copy(built, folder);
    List<Process> racers = List.of(start(folder, "batches", 0), start(folder, "batches", 0));
    List<String> lines = new ArrayList<>();
    for (Process racer : racers) {
      lines.addAll(new String(racer.getInputStream().readAllBytes(), UTF_8).lines().toList());
      assertThat(racer.waitFor()).as("%s", lines).isZero();
    }

    assertThat(lines).containsOnlyOnce("succeeded", "current");
    try (Rig rig = Rig.onDelta(folder)) {
      assertThat(rig.rows("batches")).isEqualTo(afterSecond.get("batches"));
    }
  }

  private static Process start(Path folder, String transform, int commits) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-Djava.io.tmpdir=" + folders,
            "-cp",
            System.getProperty("java.class.path"),
            Victim.class.getName(),
            folder.toString(),
            transform,
            "" + commits));
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }
}
