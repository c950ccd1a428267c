package dev.millrace.runtime.model;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random histories of a project, in memory. After every step each dataset equals a rebuild, or
 * equals its accumulated history, or the run has stopped with nothing changed. {@link Step} lists
 * what can happen, and {@link Oracle} says what must come of it.
 */
class ModelTest {
  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> randomHistories() {
    return Explorer.seeds(28).mapToObj(seed -> check(History.random(seed)));
  }

  /** Those that few seeds give. */
  @TestFactory
  Stream<DynamicTest> rareHistories() {
    return Stream.of(
            history(Shape.PAGES, false, "RUN(0) SWITCH_BRANCH(0) RUN_BESIDE_OUTSIDER(0)@5 RUN(0)"),
            history(
                Shape.MERGE_ALL,
                false,
                "RUN(0) REPLACE_INPUT(51) SWITCH_BRANCH(0) RUN(0)@10 OUTSIDER_DELETES(235) RUN(0)"),
            history(
                Shape.DERIVED, false, "LAND(193) RUN(0) REPLACE_INPUT(283) EDIT_SHAPE(979) RUN(0)"),
            history(
                Shape.MERGE,
                false,
                "RUN(0) EDIT_SHAPE(887) RUN(0)@13 RUN(0)@10 REPLACE_INPUT(568) ANSWER(925) RUN(0)"),
            history(
                Shape.MERGE,
                false,
                "RUN(0) EDIT_SHAPE(332) RUN(0)@6 REPLACE_INPUT(608) REFRESH_ALL(0)@2 ANSWER(0)"),
            history(Shape.BATCHES, false, "RUN(0) OUTSIDER_INSERTS(0) ANSWER(239)@15 ANSWER(0)"),
            history(Shape.BATCHES, false, "RUN(0)@17 OUTSIDER_INSERTS(0) RUN(0)"),
            history(Shape.BATCHES, false, "RUN(0)@13 OUTSIDER_INSERTS(0) RUN(0)"),
            history(
                Shape.HISTORY,
                false,
                "RUN(0) LAND(608) EXPIRE(574) ANSWER(481) OUTSIDER_DELETES(116) RENAME_DATASET(0) SWITCH_BRANCH(0) ANSWER(675) RESTORE(532)"),
            history(
                Shape.BATCHES, false, "RUN(0)@10 REPLACE_INPUT(624) RUN(0) EDIT_SHAPE(260) RUN(0)"),
            history(Shape.PAGES, false, "RUN(0)@16 ANSWER(831)@17 SWITCH_BRANCH(0) RUN(0)"),
            history(Shape.PAGES, false, "RUN(0)@11 ANSWER(894)@26 FULL_REFRESH(0)@17 RUN(0)"),
            history(Shape.PAGES, false, "RUN(0)@13 OUTSIDER_INSERTS(0) ANSWER(381)@4 RUN(0)"),
            history(
                Shape.HISTORY,
                true,
                "RUN(0) LAND(551) MOVE_FILE(747) REPLACE_INPUT(504) ANSWER(985)"),
            history(
                Shape.CURSOR,
                false,
                "SWITCH_BRANCH(0) RUN(0) SWITCH_BRANCH(0) RUN(0) EDIT_CODE(0) ADD_CHECK(0) ANSWER(967) SWITCH_BRANCH(0) ANSWER(45)"),
            history(
                Shape.PAGES,
                false,
                "RUN(0) FULL_REFRESH(0) ADD_CHECK(0) RUN(0)@6 OPTIMIZE(465) OUTSIDER_INSERTS(0) RESTORE(877)"),
            history(
                Shape.BATCHES,
                true,
                "ADD_CHECK(0) RUN(0) EXPIRE(6) SWITCH_BRANCH(0) ALLOW_RETENTION(0) ANSWER(29)@13 ANSWER(848) RUN(0)"))
        .map(this::check);
  }

  private static History history(Shape shape, boolean readsTable, String steps) {
    return new History(
        new Code(shape, 1, false, false),
        readsTable,
        Stream.of(steps.split(" ")).map(Step::parse).toList());
  }

  private DynamicTest check(History history) {
    return dynamicTest(
        history.toString(),
        () -> new Explorer(folder, project -> new Storage.InMemory()).checkEveryWayOn(history));
  }
}
