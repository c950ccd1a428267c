package dev.millrace.examples.tpch.bench;

import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformDefinition;
import dev.millrace.examples.tpch.bench.peer.DuckDb;
import dev.millrace.runtime.Forecast;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.storage.HadoopAccess;
import dev.millrace.runtime.storage.Location;
import io.delta.standalone.DeltaLog;
import io.delta.standalone.Operation;
import io.delta.standalone.OptimisticTransaction;
import io.delta.standalone.actions.AddFile;
import io.delta.standalone.actions.Metadata;
import io.delta.standalone.types.LongType;
import io.delta.standalone.types.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Plans an incremental transform whose input table, of 100 or 1,000 commits, has one new. Argument:
 * an empty folder.
 */
public final class LongHistory {
  private static final List<Integer> COMMITS = List.of(100, 1000);

  private LongHistory() {}

  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    Path sample = folder.resolve("sample.parquet");
    try (DuckDb db = new DuckDb()) {
      db.copy("SELECT range AS id FROM range(10)", sample);
    }
    PipelineDefinition.Builder pipeline = PipelineDefinition.builder("history");
    Millrace.Builder builder = Millrace.builder().baseFolder(folder);
    for (int commits : COMMITS) {
      String input = "input" + commits;
      append(folder.resolve(input), sample, commits - 1);
      builder.source(input, input);
      pipeline.add(
          TransformDefinition.builder("copy" + commits)
              .incremental()
              .input(input)
              .output("copy" + commits)
              .compute(given -> given.frame(input)));
    }
    try (Millrace millrace = builder.pipeline(pipeline.build()).build()) {
      Runs.requireSuccess(millrace.run(RunOptions.ALL));
      for (int commits : COMMITS) {
        append(folder.resolve("input" + commits), sample, 1);
      }
      // The first round warms up for both.
      for (int round = 0; round < 2; round++) {
        for (int commits : COMMITS) {
          Stopwatch.measure(
              String.valueOf(commits),
              () -> millrace.plan(RunOptions.ALL.selecting("copy" + commits)),
              LongHistory::requireIncremental);
        }
      }
    }
  }

  private static Digest requireIncremental(Forecast forecast) {
    if (forecast.entries().get(0).action() != Forecast.Action.INCREMENTAL) {
      throw new IllegalStateException(
          "The plan is not incremental: " + forecast.entries().get(0).reason());
    }
    return Digest.NONE;
  }

  /** Commits through Delta Standalone, which takes milliseconds where Spark takes a second. */
  private static void append(Path table, Path sample, int commits) throws IOException {
    Location location = Location.of(Files.createDirectories(table));
    DeltaLog log =
        DeltaLog.forTable(HadoopAccess.configuration(location), HadoopAccess.path(location));
    for (int commit = 0; commit < commits; commit++) {
      OptimisticTransaction transaction = log.startTransaction();
      if (transaction.readVersion() < 0) {
        transaction.updateMetadata(
            Metadata.builder().schema(new StructType().add("id", new LongType())).build());
      }
      String name = UUID.randomUUID() + ".parquet";
      Files.copy(sample, table.resolve(name));
      AddFile file =
          AddFile.builder(name, Map.of(), Files.size(sample), System.currentTimeMillis(), true)
              .build();
      transaction.commit(List.of(file), new Operation(Operation.Name.WRITE), "benchmark");
    }
  }
}
