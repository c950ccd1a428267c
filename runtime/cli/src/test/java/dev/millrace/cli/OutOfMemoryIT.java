package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutOfMemoryIT extends CommandTestBase {
  /** One huge allocation in a task, a task that fills the heap bit by bit, and the driver. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "in.selectExpr(\"repeat(city, 400000000) as text\")",
        "in.sparkSession().range(500000000).selectExpr(\"collect_list(repeat(string(id), 100)) as ids\")",
        "in.limit(new long[400000000].length)"
      })
  void sparkOutOfHeapFailsTheTransformAndNamesTheWayOut(String result)
      throws IOException, InterruptedException {
    String rows = "org.apache.spark.sql.Dataset<org.apache.spark.sql.Row>";
    work.pipeline(
        "@Transform @Output(\"big\") public %s big(@Input(\"orders\") %s in) { return %s; }"
            .formatted(rows, rows, result));
    String[] flags =
        Stream.concat(Programs.jvmFlags().stream(), Stream.of("-Xmx512m")).toArray(String[]::new);

    Outcome outcome = work.outcome(work.start("run", flags)).exits(1);

    assertThat(outcome.err())
        .contains("big: ", "Spark ran out of memory", "MILLRACE_OPTS=-Xmx")
        .doesNotContain("cancelled");
  }
}
