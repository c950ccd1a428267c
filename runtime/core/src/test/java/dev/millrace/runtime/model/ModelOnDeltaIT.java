package dev.millrace.runtime.model;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.millrace.api.DatasetName;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.Outsider;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.store.DeltaStore;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.delta.DeltaLog;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** As {@link ModelTest}, on Spark and Delta, with plain Spark as the other writer. */
class ModelOnDeltaIT {
  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> randomHistories() {
    // Spark stops with the last runtime that uses it.
    Millrace keepsSparkOpen = Millrace.builder().baseFolder(folder).build();
    MemorySource none = MemorySource.ofRows("none", Schema.parse("id: long"), List.of());
    keepsSparkOpen.datasets().store(none, new DatasetName("none"), WriteMode.APPEND);
    Explorer explorer =
        new Explorer(
            folder,
            project -> new OnDelta(new DeltaStore(Location.of(project.resolve("warehouse")))));
    return Explorer.seeds(4)
        .mapToObj(
            seed ->
                dynamicTest("seed " + seed, () -> explorer.checkEveryWayOn(History.random(seed))))
        .onClose(keepsSparkOpen::close);
  }

  private record OnDelta(DatasetStore main) implements Storage {
    @Override
    public Millrace.Builder configure(Millrace.Builder builder) {
      return builder;
    }

    @Override
    public void insert(DatasetStore store, DatasetName dataset, List<Object> row) {
      String values = row.stream().map(String::valueOf).collect(Collectors.joining(", "));
      execute("INSERT INTO delta.`%s` VALUES (%s)".formatted(store.uri(dataset), values));
    }

    @Override
    public void deleteKey(DatasetStore store, DatasetName dataset, long key) {
      execute("DELETE FROM delta.`%s` WHERE key = %s".formatted(store.uri(dataset), key));
    }

    private static void execute(String statement) {
      DeltaLog.clearCache();
      Outsider.spark().sql(statement).collect();
    }
  }
}
