package dev.millrace.runtime.model;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.millrace.runtime.model.Step.Kind;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** As {@link ModelTest}, at length. {@code -Dmillrace.histories} asks for more. */
class ModelIT {
  private static final Step LAND = Step.of(Kind.LAND, 2);
  private static final Step RUN = Step.of(Kind.RUN, 0);
  private static final Step EDIT = Step.of(Kind.EDIT_CODE, 0);
  private static final Step EXPIRE = Step.of(Kind.EXPIRE, 0);

  /** The last step of each is disturbed. */
  private static final List<List<Step>> SCRIPTS =
      List.of(
          List.of(RUN),
          List.of(RUN, LAND, RUN),
          List.of(RUN, LAND, Step.of(Kind.RUN_BESIDE_OUTSIDER, 0)),
          List.of(RUN, LAND, Step.of(Kind.FULL_REFRESH, 0)),
          List.of(RUN, LAND, Step.of(Kind.SWITCH_BRANCH, 0), RUN),
          List.of(RUN, LAND, EXPIRE, EDIT, Step.of(Kind.ANSWER, 1)),
          List.of(RUN, LAND, RUN, Step.of(Kind.RESTORE, 0)),
          List.of(RUN, Step.of(Kind.RENAME_DATASET, 0)));

  @TempDir Path folder;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());

  @AfterEach
  void stop() {
    threads.shutdownNow();
  }

  @TestFactory
  List<DynamicTest> randomHistories() {
    return Explorer.seeds(200)
        .mapToObj(
            seed -> started("seed " + seed, () -> inMemory().checkEveryWayOn(History.random(seed))))
        .toList();
  }

  @TestFactory
  List<DynamicTest> crashBeforeAndAfterEveryWrite() {
    return Stream.of(Shape.values())
        .flatMap(
            shape ->
                SCRIPTS.stream()
                    .map(steps -> new History(new Code(shape, 1, true, false), false, steps)))
        .map(
            history ->
                started(
                    history.toString(),
                    () -> inMemory().checkEveryMoment(history, RUN, Step.of(Kind.ANSWER, 0))))
        .toList();
  }

  /** Histories share nothing, so they are played side by side. */
  private DynamicTest started(String name, Runnable check) {
    return dynamicTest(name, threads.submit(check)::get);
  }

  private Explorer inMemory() {
    return new Explorer(folder, project -> new Storage.InMemory());
  }
}
