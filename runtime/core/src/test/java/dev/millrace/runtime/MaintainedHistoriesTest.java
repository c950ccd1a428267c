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
      Path project = folder.resolve("history" + number);
      MemoryStore store = new MemoryStore();
      try (Rig rig = Rig.inMemory(project, builder -> builder.inMemory(store));
          Rig branch = Rig.inMemory(project, builder -> builder.inMemory(store).branch("b"))) {
        MaintainedHistory history =
            new MaintainedHistory(rig, Long.getLong("millrace.seed", 1) * 100_000 + number);
        history.runAndCompare(rig);
        for (int step = 0; step < 10; step++) {
          history.disturb();
          history.disturb();
          history.runAndCompare(rig);
        }
        for (int step = 0; step < 3; step++) {
          history.mergeOrders();
          history.runAndCompare(MaintainedHistory.declared(branch));
        }
        history.runAndCompare(rig);
        shares += history.shareMaintained();
      }
    }
    assertThat(shares / histories).isGreaterThan(0.6);
  }
}
