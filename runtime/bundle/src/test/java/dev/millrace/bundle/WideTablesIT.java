package dev.millrace.bundle;

import static dev.millrace.api.frame.Functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Transform;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.event.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The keyed write modes on Spark and Delta, with 1,000 columns. */
class WideTablesIT {
  private static final int COLUMNS = 1000;
  private static final Map<String, List<String>> STORED = new ConcurrentHashMap<>();

  @TempDir Path project;

  public static final class Wide {
    @Transform
    @Output(value = "merged", mode = WriteMode.MERGE, keys = "id")
    public Frame merge(@Input("raw") Frame rows) {
      return rows;
    }

    @Transform
    @Output(value = "history", mode = WriteMode.HISTORY, keys = "id")
    public Frame track(@Input("raw") Frame rows) {
      return rows;
    }

    @Transform
    public void read(@Input("merged") Frame merged, @Input("history") Frame history) {
      STORED.put("merged", texts(merged.select("id", "c" + COLUMNS)));
      STORED.put(
          "history",
          texts(history.select(col("id"), col("c" + COLUMNS), col("valid_to").isNull())));
    }

    private static List<String> texts(Frame frame) {
      return frame.collectAsList().stream().map(Object::toString).toList();
    }
  }

  /** Each row is an id and the last column's value. */
  private void run(String... rows) throws IOException {
    String header =
        IntStream.rangeClosed(1, COLUMNS)
            .mapToObj(i -> ",c" + i)
            .collect(Collectors.joining("", "id", "\n"));
    Files.writeString(
        project.resolve("raw.csv"),
        header + String.join("\n", rows).replace(",", ",7".repeat(COLUMNS - 1) + ","));
    try (Millrace millrace =
        Millrace.builder()
            .pipeline(Wide.class)
            .baseFolder(project)
            .source("raw", "raw.csv")
            .build()) {
      RunResult result = millrace.run(RunOptions.ALL);
      assertThat(result.succeeded()).as("%s", result).isTrue();
    }
  }

  @Test
  void aChangeInTheLastOfAThousandColumnsIsMergedAndTracked() throws IOException {
    run("1,10", "2,20");
    run("1,10", "2,21", "3,30");

    assertThat(STORED.get("merged")).containsExactlyInAnyOrder("[1, 10]", "[2, 21]", "[3, 30]");
    assertThat(STORED.get("history"))
        .containsExactlyInAnyOrder(
            "[1, 10, true]", "[2, 20, false]", "[2, 21, true]", "[3, 30, true]");
  }
}
