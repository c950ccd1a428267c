package dev.millrace.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.store.MemoryStore;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dmillrace.histories=1000} runs more histories, and {@code -Dmillrace.seed=7} others. */
class MaintainedHistoriesTest {
  @Test
  void maintainedDatasetsEqualRebuiltOnesThroughCrashesRestoresVacuumsAndBranches(
      @TempDir Path folder) {
    int histories = Integer.getInteger("millrace.histories", 2);
    double shares = 0;
    for (int number = 0; number < histories; number++) {
      Path root = folder.resolve("history" + number);
      MemoryStore store = new MemoryStore();
      try (TestProject project = TestProject.inMemory(root, builder -> builder.inMemory(store));
          TestProject branch =
              TestProject.inMemory(root, builder -> builder.inMemory(store).branch("b"))) {
        MaintainedHistory history =
            new MaintainedHistory(project, Long.getLong("millrace.seed", 1) * 100_000 + number);
        history.runAndCompare(project);
        for (int step = 0; step < 10; step++) {
          history.disturb();
          history.disturb();
          history.runAndCompare(project);
        }
        for (int step = 0; step < 3; step++) {
          history.mergeOrders();
          history.runAndCompare(MaintainedHistory.declared(branch));
        }
        history.runAndCompare(project);
        shares += history.shareMaintained();
      }
    }
    assertThat(shares / histories).isGreaterThan(0.6);
  }
}
