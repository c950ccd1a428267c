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
    Explorer explorer = new Explorer(folder, project -> new Storage.InMemory());
    return Explorer.seeds(42)
        .mapToObj(
            seed ->
                dynamicTest("seed " + seed, () -> explorer.checkEveryWayOn(History.random(seed))));
  }
}
