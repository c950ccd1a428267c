package dev.millrace.testkit.differential;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.api.Compute;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.engine.spark.value.SparkTypes;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.delta.DeltaTables;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.export.Format;
import dev.millrace.runtime.maintain.InputChange;
import dev.millrace.runtime.maintain.MaintainMode;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs random plans as transforms on Spark, over Delta tables that another writer changes. {@code
 * -Dmillrace.plans=300} runs more of them, and {@code -Dmillrace.seed=7} others.
 */
class MaintainedOnDeltaIT {
  @TempDir Path folder;
  private int projects;

  @Test
  void aMaintainedDatasetEqualsARebuildAfterEveryStep() {
    new RandomHistories()
        .play(
            Integer.getInteger("millrace.plans", 10),
            2,
            (plan, tables) ->
                Stream.concat(Stream.of(plan), tables.keySet().stream())
                        .allMatch(rows -> isStorable(rows.schema()))
                    ? Optional.of(
                        new Project(
                            folder.resolve("p" + projects++), plan, tables, projects % 10 != 1))
                    : Optional.empty());
  }

  private static boolean isStorable(Schema schema) {
    return !SparkTypes.toSpark(schema).json().contains("\"void\"");
  }

  private record Project(
      Path folder, Plan shape, Map<Plan, ChangingTable> tables, boolean interprets)
      implements RandomHistories.Subject {
    @Override
    public RandomHistories.Built build(Plan plan, Map<Plan.Scan, InputChange> changes) {
      Millrace.Builder builder = Millrace.builder().baseFolder(folder);
      if (interprets) {
        Engines.FOR_TINY_PLANS.forEach((key, value) -> builder.engineSetting("spark", key, value));
      }
      TransformBuilder transform = TransformDefinition.builder("t").output("out");
      Map<Plan, Plan> blanks = new HashMap<>();
      tables.forEach(
          (scan, table) -> {
            writeLog(folder.resolve(table.name()), table);
            builder.source(table.name(), table.name());
            transform.input(table.name());
            blanks.put(
                scan, new Plan.Scan(new MemorySource(table.name(), scan.schema(), List.of())));
          });
      transform.compute(
          query(shape.rewrite(node -> node instanceof Plan.Scan ? blanks.get(node) : node)));
      try (Millrace millrace =
          builder.pipeline(PipelineDefinition.builder("p").add(transform).build()).build()) {
        TransformResult result =
            millrace.run(RunOptions.ALL.maintaining(MaintainMode.ALWAYS)).transform("t");
        if (result.failure() != null) {
          return new RandomHistories.Built(
              new Outcome.Crashed(new IllegalStateException(result.failure().message())), "failed");
        }
        Source stored =
            DeltaTables.latest(Location.of(folder.resolve("warehouse/out")))
                .orElseThrow()
                .read("out");
        return new RandomHistories.Built(
            Outcome.of(new Plan.Scan(stored), Engines.LOCAL),
            result.incremental()
                ? RandomHistories.MAINTAINED
                : result.reason().replaceFirst(".*rebuilt because ", ""));
      }
    }
  }

  /** Each scan of the plan is named after the input that it stands for. */
  private static Compute query(Plan plan) {
    return arguments -> {
      Frame any = arguments.frame("t0");
      return Frame.of(
          "t",
          plan.rewrite(
              node ->
                  node instanceof Plan.Scan scan
                      ? arguments.frame(scan.source().name()).plan()
                      : node),
          any.evaluator());
    };
  }

  /** Writes the commits that the folder lacks, as Delta's protocol has them. */
  private static void writeLog(Path folder, ChangingTable table) {
    Schema schema = table.scan().schema();
    try {
      Path log = Files.createDirectories(folder.resolve("_delta_log"));
      for (int version = 0; version < table.commits().size(); version++) {
        Path entry = log.resolve("%020d.json".formatted(version));
        if (!Files.exists(entry)) {
          Files.write(entry, actions(folder, schema, table.commits().get(version), version));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> actions(
      Path folder, Schema schema, ChangingTable.Commit commit, int version) throws IOException {
    List<Map<String, Object>> actions = new ArrayList<>();
    if (version == 0) {
      List<String> features = List.of("timestampNtz");
      actions.add(
          Map.of(
              "protocol",
              Map.of(
                  "minReaderVersion",
                  3,
                  "minWriterVersion",
                  7,
                  "readerFeatures",
                  features,
                  "writerFeatures",
                  features)));
      actions.add(
          Map.of(
              "metaData",
              Map.of(
                  "id",
                  UUID.randomUUID().toString(),
                  "format",
                  Map.of("provider", "parquet"),
                  "schemaString",
                  SparkTypes.toSpark(schema).json(),
                  "partitionColumns",
                  List.of(),
                  "configuration",
                  Map.of())));
    }
    for (ChangingTable.File file : commit.removed()) {
      actions.add(
          Map.of("remove", Map.of("path", file.name(), "dataChange", commit.changesData())));
    }
    for (ChangingTable.File file : commit.added()) {
      Path path = folder.resolve(file.name());
      try (OutputStream out = Files.newOutputStream(path)) {
        Format.PARQUET.write(schema, BatchReader.of(List.of(Batch.of(schema, file.rows()))), out);
      }
      actions.add(
          Map.of(
              "add",
              Map.of(
                  "path",
                  file.name(),
                  "size",
                  Files.size(path),
                  "modificationTime",
                  version,
                  "partitionValues",
                  Map.of(),
                  "dataChange",
                  commit.changesData())));
    }
    List<String> lines = new ArrayList<>();
    for (Map<String, Object> action : actions) {
      lines.add(new ObjectMapper().writeValueAsString(action));
    }
    return lines;
  }
}
