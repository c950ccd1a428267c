package dev.millrace.cli;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ExecutionCommandTest extends CommandTestBase {
  private static final String CHAIN =
      """
      @Transform public void first(TransformContext context) { context.log("hello \\033[2J"); }
      @Transform(depends = "first") public void second(@Param(value = "mode", defaultValue = "fine") String mode) throws Exception {
        if (mode.equals("fail")) throw new IllegalStateException("no luck");
        if (mode.equals("hang")) Thread.sleep(600_000);
      }
      @Transform(depends = "second") public void third() {}
      """;

  @Test
  void listsShowsAndLogsRuns() throws IOException {
    work.pipeline(CHAIN);
    assertThat(work.millrace("execution list --json").exits(0).json().get("executions")).isEmpty();
    String failed =
        work.millrace("run -e local --param mode=fail --json")
            .exits(1)
            .json()
            .get("execution")
            .asText();
    work.millrace("run -e local").exits(0);

    JsonNode listed = work.millrace("execution list --json").exits(0).json().get("executions");
    assertThat(listed.findValuesAsText("status")).containsExactly("succeeded", "failed");
    assertThat(work.millrace("execution list").out())
        .contains(failed, "1 succeeded, 1 failed, 1 upstream_failed");
    assertThat(work.millrace("execution show " + failed).exits(0).out())
        .contains("Run failed in", "error: second: ", "no luck")
        .doesNotContain("\tat ");
    assertThat(work.millrace("execution show --verbose " + failed).out()).contains("\tat ");
    assertThat(work.millrace("execution show --json " + failed).each("status"))
        .containsExactly(
            entry("first", "succeeded"),
            entry("second", "failed"),
            entry("third", "upstream_failed"));
    assertThat(work.millrace("execution log --transform first").exits(0).out())
        .contains("first hello \\u001b[2J")
        .doesNotContain("second");
    assertThat(work.millrace("execution log --json " + failed).json().findValuesAsText("text"))
        .anyMatch(text -> text.contains("no luck"));
    assertRejected("execution show nonsense", "No run 'nonsense'");
    assertRejected("execution log --transform frist", "closest: 'first'");
  }

  @Test
  void aRetryRunsOnlyWhatFailedOrWasHeldUp() throws IOException {
    work.pipeline(CHAIN);
    assertRejected("run -e local --retry", "No run is recorded");
    work.millrace("run -e local --param mode=fail").exits(1);
    assertRejected("run -e local --retry --select first", "Leave out --select");
    assertThat(work.millrace("run -e local --retry --json").exits(0).each("status"))
        .containsExactly(entry("second", "succeeded"), entry("third", "succeeded"));
    assertThat(work.millrace("run -e local --retry").exits(0).out()).contains("nothing to retry");
  }

  @Test
  @Timeout(300)
  void aKilledRunShowsAsInterruptedAndCanBeRetried() throws Exception {
    Process process = work.pipeline(CHAIN).start("run -e local --param mode=hang");
    try {
      while (!work.millrace("execution list").out().contains("1 succeeded, 1 running")) {
        assertThat(process.waitFor(300, TimeUnit.MILLISECONDS)).as("the run ended early").isFalse();
      }
      assertThat(work.millrace("run -e local --retry").exits(2).err()).contains("still going");
    } finally {
      process.destroyForcibly().waitFor();
    }
    Outcome shown = work.millrace("execution show --json").exits(0);
    assertThat(shown.json().get("status").asText()).isEqualTo("interrupted");
    assertThat(shown.each("status"))
        .containsExactly(
            entry("first", "succeeded"),
            entry("second", "interrupted"),
            entry("third", "not_started"));
    assertThat(work.millrace("execution log").out()).contains("hello");
    assertThat(work.millrace("run -e local --retry --json").exits(0).each("status"))
        .containsOnlyKeys("second", "third");
  }
}
