package dev.millrace.examples.tpch.bench;

import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformDefinition;
import dev.millrace.examples.tpch.bench.peer.DuckDb;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.run.Forecast;
import dev.millrace.runtime.storage.HadoopAccess;
import dev.millrace.runtime.storage.Location;
import io.delta.kernel.Table;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * Plans an incremental transform whose input table, of 100 or 1,000 commits, has one new. Argument:
 * an empty folder.
 */
public final class LongHistory {
  private static final List<Integer> COMMITS = List.of(100, 1000);
  private static final int CHECKPOINT_INTERVAL = 10;

  private static final String CREATE =
      """
      {"protocol":{"minReaderVersion":1,"minWriterVersion":2}}
      {"metaData":{"id":"input","format":{"provider":"parquet","options":{}},"partitionColumns":[],\
      "configuration":{},"schemaString":"{\\"type\\":\\"struct\\",\\"fields\\":[{\\"name\\":\\"id\\",\
      \\"type\\":\\"long\\",\\"nullable\\":true,\\"metadata\\":{}}]}"}}
      """;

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
      for (int version = 0; version < commits - 1; version++) {
        commit(folder.resolve(input), sample, version);
      }
      checkpoint(folder.resolve(input), commits - CHECKPOINT_INTERVAL);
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
        commit(folder.resolve("input" + commits), sample, commits - 1);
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

  /** Writes commits by hand, which takes a millisecond where Spark takes a second. */
  private static void commit(Path table, Path sample, long version) throws IOException {
    Path log = Files.createDirectories(table.resolve("_delta_log"));
    Files.copy(sample, table.resolve(version + ".parquet"));
    String add =
        String.format(
            Locale.ROOT,
            """
      {"add":{"path":"%d.parquet","size":%d,"partitionValues":{},"modificationTime":0,"dataChange":true}}
      """,
            version,
            Files.size(sample));
    Files.writeString(
        log.resolve(String.format(Locale.ROOT, "%020d.json", version)),
        version == 0 ? CREATE + add : add);
  }

  private static void checkpoint(Path table, long version) throws IOException {
    Engine engine = DefaultEngine.create(HadoopAccess.configuration(Location.of(table)));
    Table.forPath(engine, table.toString()).checkpoint(engine, version);
  }
}
