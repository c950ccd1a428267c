package dev.millrace.examples.tpch;

import static dev.millrace.api.frame.Functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.DatasetName;
import dev.millrace.examples.tpch.TpchTables.Part;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.maintain.MaintainMode;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class TpchMaintenanceIT {
  private static final int ROUNDS = 10;
  private static final RunOptions ALWAYS = RunOptions.ALL.maintaining(MaintainMode.ALWAYS);

  @Test
  void framesEqualARebuildAfterEachRoundOfChanges() {
    follow(Tpch.overDatasets());
  }

  @Test
  void theStandardTextsEqualARebuildAfterEachRoundOfChanges() {
    follow(Tpch.inSqlOverDatasets());
  }

  private static void follow(Millrace.Builder builder) {
    Map<String, Set<String>> rebuilt = new TreeMap<>();
    try (Millrace millrace = builder.inMemory().engine("local").build()) {
      TpchTables tables = new TpchTables(millrace.datasets(), TpchAnswers.SCALE);
      tables.load(4);
      millrace.run(ALWAYS);
      for (int round = 1; round <= ROUNDS; round++) {
        tables.insert(new Part(round, 100), round);
        if (round % 3 != 1) {
          tables.delete(new Part(round, 100));
          tables.update(new Part(101 - round, 100));
        }
        if (round % 2 == 0) {
          millrace
              .datasets()
              .delete(new DatasetName("partsupp"), col("ps_partkey").mod(50).eq(round));
          millrace.datasets().delete(new DatasetName("supplier"), col("s_suppkey").eq(round));
        }
        RunResult result = millrace.run(ALWAYS);
        RunResult expected = millrace.preview(RunOptions.ALL);
        for (String query : Tpch.QUERIES) {
          TransformResult ours = result.transform(query);
          assertThat(ours.failure()).isNull();
          assertThat(
                  millrace
                      .datasets()
                      .find(new DatasetName(query))
                      .orElseThrow()
                      .read(query)
                      .read()
                      .toRows())
              .as("%s in round %d, as %s", query, round, ours.reason())
              .isEqualTo(expected.rows(query).read().toRows());
          if (ours.status() == Status.SUCCEEDED && !ours.incremental()) {
            rebuilt
                .computeIfAbsent(query, unused -> new TreeSet<>())
                .add(round + ": " + ours.reason().replaceFirst(".*rebuilt because ", ""));
          }
        }
      }
    }
    System.out.println("Rebuilt in some round: " + rebuilt);
    assertThat(rebuilt).hasSizeLessThanOrEqualTo(2);
  }
}
