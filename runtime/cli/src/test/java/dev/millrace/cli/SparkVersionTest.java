package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class SparkVersionTest extends CommandTestBase {
  @Test
  void anotherSparkIsRefusedBeforeAnythingRuns() throws IOException, InterruptedException {
    work.pipeline(
            "@Transform @Output(\"copy\") public Frame copy(@Input(\"orders\") Frame in) { return in; }")
        .write("spark/spark-version-info.properties", "version=3.5.6");

    Outcome outcome =
        work.outcome(work.start("run", "-Xbootclasspath/a:" + work.folder.resolve("spark")));

    assertThat(outcome.exits(2).err())
        .contains("Millrace works with Spark 4.2.x, and this is Spark 3.5.6")
        .doesNotContain("Exception");
    assertThat(work.folder.resolve("warehouse")).doesNotExist();
  }
}
