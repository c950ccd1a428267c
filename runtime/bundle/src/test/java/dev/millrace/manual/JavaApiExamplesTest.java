package dev.millrace.manual;

import static dev.millrace.api.frame.Functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.DatasetName;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Param;
import dev.millrace.api.Transform;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunListener;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.history.Execution;
import dev.millrace.runtime.history.History;
import dev.millrace.runtime.openlineage.OpenLineageSettings;
import dev.millrace.runtime.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The samples of docs/java-api.md, on the class path that {@code millrace-core} gives. */
class JavaApiExamplesTest {
  @TempDir Path project;

  public static final class Shop {
    @Transform
    @Output("sales/large")
    public Frame large(@Input("raw_orders") Frame orders, @Param("least") long least) {
      return orders.filter(col("amount").ge(least));
    }
  }

  @BeforeEach
  void writeOrders() throws IOException {
    Files.writeString(project.resolve("orders.csv"), "id,amount\n1,40\n2,250\n");
  }

  private Millrace.Builder shop() {
    Millrace.Builder builder =
        Millrace.builder()
            .pipeline(Shop.class)
            .baseFolder(project)
            .source("raw_orders", "orders.csv")
            .param("least", "100");
    return builder;
  }

  @Test
  void aRunIsStoredHeardAndRecorded() {
    Millrace.Builder builder = shop();
    List<String> committed = new ArrayList<>();
    RunListener commits =
        event -> {
          if (event instanceof RunEvent.Committed commit) {
            committed.add(commit.dataset() + " at " + commit.version());
          }
        };
    builder.listener(commits);
    builder.listenerFrom(OpenLineageSettings.of(Map.of("file", "lineage.jsonl")));

    try (Millrace millrace = builder.build()) {
      RunResult result = millrace.run(RunOptions.ALL);
      if (!result.succeeded()) {
        throw new IllegalStateException("Run " + result.execution() + " failed");
      }

      List<Execution> runs = new History(millrace.root(), System.err::println).list(Report.RUNS);
      String page = Report.html(millrace, RunOptions.ALL, runs, 0);

      assertThat(runs).extracting(Execution::id).containsExactly(result.execution());
      assertThat(page).contains("sales/large");
      assertThat(millrace.datasets().list()).containsExactly(new DatasetName("sales/large"));
    }
    assertThat(committed).containsExactly("sales/large at 0");
    assertThat(project.resolve("lineage.jsonl")).content().contains("COMPLETE");
  }

  @Test
  void aPreviewStoresNothing() {
    try (Millrace millrace = shop().build()) {
      RunResult preview = millrace.preview(RunOptions.ALL.selecting("+large").onEngine("local"));
      long rows = preview.rows("sales/large").rowCount();

      assertThat(rows).isOne();
      assertThat(project.resolve("warehouse")).doesNotExist();
    }
  }
}
