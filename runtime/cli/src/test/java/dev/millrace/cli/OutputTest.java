package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What runs and previews print, and where. */
class OutputTest extends CommandTestBase {
  private static final String FAILING =
      """
      @Transform public Frame bad(@Input("orders") Frame in, TransformContext c) { throw new IllegalStateException("no luck"); }
      @Transform public Frame after(@Input(transform = "bad") Frame in) { return in; }
      @Transform public Frame fine(@Input("orders") Frame in) { return in; }
      """;

  @Test
  void resultsGoToStandardOutputAndProgressToStandardError() throws IOException {
    work.pipeline(
        "@Transform public Frame big(@Input(\"orders\") Frame in) { return in.filter(col(\"amount\").gt(20)); }");

    Outcome outcome = work.millrace("run --engine local").exits(0);

    assertThat(outcome.out())
        .contains("big: 1 row", "Rome", "Run succeeded in")
        .doesNotContain("Oslo", "\033");
    assertThat(outcome.err())
        .contains("[big] started on local", "[big] succeeded in")
        .doesNotContain("\033");
  }

  @Test
  void aFailureStopsItsDependentsAndShowsATraceOnlyOnRequest() throws IOException {
    work.pipeline(FAILING);

    Outcome outcome = work.millrace("run --engine local --json").exits(1);

    assertThat(outcome.each("status"))
        .isEqualTo(Map.of("bad", "failed", "after", "upstream_failed", "fine", "succeeded"));
    assertThat(outcome.each("error").get("bad")).contains("no luck");
    assertThat(outcome.err()).contains("error: bad: ", "no luck").doesNotContain("\tat ");
    assertThat(work.millrace("run --engine local --verbose").exits(1).err())
        .contains("\tat Demo.bad(Demo.java:3)");
  }

  @Test
  void underJsonATransformPrintsToStandardErrorOnce() throws IOException {
    work.pipeline(
        "@Transform public void chatty(TransformContext c) { System.out.println(\"printed\"); c.log(\"logged\"); System.out.print(\"unfinished\"); }");

    Outcome outcome = work.millrace("run --engine local --json").exits(0);

    assertThat(outcome.json().get("status").asText()).isEqualTo("succeeded");
    assertThat(outcome.err()).containsOnlyOnce("printed").contains("[chatty] logged", "unfinished");
  }

  @Test
  void secretsAreMaskedWhereverTheyTurnUp() throws IOException {
    work.environment.put("TOKEN", "s3cr3t\"token");
    work.pipeline(
        """
        @Transform public void leaky(TransformContext c) {
          System.out.println("using " + c.secret("TOKEN"));
          throw new IllegalStateException("refused " + c.secret("TOKEN"));
        }
        """);

    for (String flag : List.of("--json", "--verbose")) {
      Outcome outcome = work.millrace("run --engine local " + flag).exits(1);

      assertThat(outcome.out() + outcome.err())
          .contains("using ***", "refused ***")
          .doesNotContain("s3cr3t");
    }
  }

  @Test
  void aSecretIsMaskedWhenItIsLongerThanACellOrHasSeveralLines() throws IOException {
    work.environment.put("TOKEN", "s3cr3t".repeat(20));
    work.environment.put("KEY", "first s3cr3t line\nsecond s3cr3t line\n");
    work.environment.put("PIN", "s3cr3t\n");
    work.pipeline(
        """
        @Transform public Frame leaky(@Input("orders") Frame in, TransformContext c) {
          System.out.println("key " + c.secret("KEY") + "pin " + c.secret("PIN"));
          return in.select(lit(c.secret("TOKEN")).as("token"), lit(c.secret("KEY")).as("key"));
        }
        """);

    Outcome outcome = work.millrace("run --engine local").exits(0);
    String log = work.millrace("execution log").exits(0).out();

    assertThat(outcome.out()).contains("key ***", "pin ***", "***    ***");
    assertThat(outcome.out() + outcome.err() + log).doesNotContain("s3cr3t");
  }

  @Test
  void planShowsTheColumnsThatAreStored() throws IOException {
    work.pipeline(
        """
        @Transform
        @Output(value = "cities", mode = WriteMode.HISTORY, keys = "city", orderBy = "id", deleteWhen = "gone")
        public Frame cities(@Input("orders") Frame in) { return in.withColumn("gone", col("amount").lt(0)); }
        """);

    assertThat(work.millrace("plan").exits(0).out())
        .contains("amount: long, valid_from: long, valid_to: long")
        .doesNotContain("gone");
  }

  @Test
  void whatATransformPrintsInPlanningIsNoPartOfThePlan() throws IOException {
    work.pipeline(COPY.replace("return", "System.out.println(\"printed\"); return"));

    Outcome outcome = work.millrace("plan").exits(0);

    assertThat(outcome.out()).doesNotContain("printed");
    assertThat(outcome.err()).contains("printed");
  }

  @Test
  void controlCharactersNeverReachATerminalRaw() throws IOException {
    work.pipeline(
        COPY
            + "@Transform public Frame loud(@Input(\"orders\") Frame in, TransformContext c) { System.out.println(\"\\007\"); throw new IllegalStateException(\"\\007\"); }");
    work.write("orders.csv", "id,no\007te\n1,\007\u009bbell\n");

    for (String line :
        List.of(
            "preview -e local",
            "preview -e local --json",
            "plan",
            "dataset show orders",
            "dataset show orders --format csv")) {
      Outcome outcome = work.onTerminal(line);

      assertThat(outcome.out() + outcome.err())
          .as(line)
          .contains("\\u0007")
          .doesNotContain("\007", "\u009b");
    }
  }

  @Test
  void aTerminalGetsLiveProgressThatIsErasedAtTheEnd() throws IOException {
    work.environment.put("SCREEN", work.screen().toString());
    work.pipeline(
        """
        @Transform(timeout = "2m") public void slow(TransformContext c) throws Exception {
          var screen = java.nio.file.Path.of(c.secret("SCREEN"));
          while (!new String(java.nio.file.Files.readAllBytes(screen)).contains("slow")) Thread.sleep(20);
        }
        """);

    Outcome outcome = work.onTerminal("run --engine local").exits(0);

    assertThat(outcome.err()).contains("slow", "0 of 1 done").endsWith("\033[2K");
    assertThat(outcome.out()).contains("\033[32mRun succeeded");
  }

  @Test
  void planShowsSchemasAndReasonsAndWritesNothing() throws IOException {
    List<Path> before = work.pipeline(COPY).files();

    assertThat(work.millrace("plan").exits(0).out())
        .contains("copy -> copy", "id: long, city: string, amount: long", "snapshot");
    JsonNode copy = work.millrace("plan --json").exits(0).json().at("/transforms/0");

    assertThat(copy.get("engine").asText()).isEqualTo("spark");
    assertThat(copy.at("/outputs/0/schema/1").toString())
        .isEqualTo("{\"name\":\"city\",\"type\":\"string\"}");
    assertThat(work.files()).isEqualTo(before);
  }

  @Test
  void anExportIsParquetByDefaultAndNeverReplacesASource() throws IOException {
    work.pipeline(
        COPY.replace("\"copy\"", "\"sales/all\"")
            + "@Transform public Frame orders(@Input(\"orders\") Frame in) { return in.limit(1); }");

    work.millrace("preview -e local --export out").exits(0);
    Outcome refused = work.millrace("preview -e local --export . --format csv").exits(1);

    assertThat(work.millrace("dataset show out/sales/all.parquet --format csv").out())
        .isEqualToNormalizingNewlines(Files.readString(work.folder.resolve("orders.csv")))
        .hasLineCount(4);
    assertThat(refused.err()).contains("the source 'orders' reads from there");
    assertThat(work.folder.resolve("sales")).doesNotExist();
    assertRejected("preview -e local --format csv", "--format is for --export");
    assertRejected("preview -e local --export orders.csv", "--export needs a folder");
  }

  @Test
  void aTerminatedProcessWindsDownAndSaysHowFarItGot() throws Exception {
    work.pipeline(
        """
        @Transform public void waits() throws Exception {
          ProcessHandle self = ProcessHandle.current();
          new ProcessBuilder("sh", "-c", "kill -TERM " + self.pid()).start();
          Thread.sleep(600_000);
        }
        """);
    work.millrace("plan --engine local").exits(0);

    Outcome outcome = work.outcome(work.start("run --engine local --json")).exits(143);

    assertThat(outcome.json().get("status").asText()).isEqualTo("failed");
  }

  @Test
  void namesThatContainASecretStayWhole() throws IOException {
    work.environment.put("STAGE", "prod");
    work.pipeline(
            """
            @Transform @Output("gold/products") public Frame products(@Input("orders") Frame in) { return in; }
            @Transform @Output("gold/prod") public Frame prod(@Input("orders") Frame in) { return in; }
            """)
        .write("millrace.yaml", "sources: {orders: orders.csv}\nwarehouse: w/${env:STAGE}");

    Outcome run = work.millrace("run --json").exits(0);

    assertThat(run.err()).contains("w/***");
    assertThat(run.json().findValuesAsText("dataset")).containsOnly("gold/products", "gold/prod");
    for (String command : List.of("plan", "dataset list --json", "execution show")) {
      assertThat(work.millrace(command).exits(0).out())
          .contains("gold/products")
          .doesNotContain("***");
    }
  }
}
