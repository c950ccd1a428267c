package dev.millrace.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.store.MemoryStore;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Records grow no faster than the files that were read. */
class RecordGrowthIT extends ProjectTestBase {
  private static final int RUNS = 200;
  private static final int FILES_PER_RUN = 100;

  private final DatasetStore store = new MemoryStore();

  @Test
  void twoHundredRunsOfAHundredFilesLeaveUnderTenMegabytes() {
    project =
        TestProject.inMemory(folder, builder -> builder.store(unused -> store))
            .with(ManualExamplesTest.Filter.class);
    List<Long> sizes = new ArrayList<>();
    for (int run = 1; run <= RUNS; run++) {
      for (int file = 0; file < FILES_PER_RUN; file++) {
        project.write("raw/%03d-%02d.csv".formatted(run, file), "user_id,run", file + "," + run);
      }
      project.run();
      if (run % (RUNS / 2) == 0) {
        sizes.add(bytesIn("events/clean/_millrace"));
      }
    }

    assertThat(project.rows("events/clean")).hasSize(RUNS * FILES_PER_RUN);
    assertThat(sizes.get(1)).isLessThan(10_000_000).isBetween(sizes.get(0), sizes.get(0) * 21 / 10);
  }

  private long bytesIn(String path) {
    return store
        .read(path)
        .map(content -> (long) content.length)
        .orElseGet(
            () -> store.names(path).stream().mapToLong(name -> bytesIn(path + "/" + name)).sum());
  }
}
