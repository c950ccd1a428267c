package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkVersionTest extends CommandTestBase {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      4.0.1 | Millrace works with Spark 4.1.x and 4.2.x, and this is Spark 4.0.1
      4.1.2 | Spark 4.1.2 needs io.delta:delta-spark_4.1_2.13
      """)
  void anotherSparkOrItsDeltaIsRefusedBeforeAnythingRuns(String version, String message)
      throws IOException, InterruptedException {
    work.pipeline(
            "@Transform @Output(\"copy\") public Frame copy(@Input(\"orders\") Frame in) { return in; }")
        .write("spark/spark-version-info.properties", "version=" + version);

    Outcome outcome =
        work.outcome(work.start("run", "-Xbootclasspath/a:" + work.folder.resolve("spark")));

    assertThat(outcome.exits(2).err()).contains(message).doesNotContain("Exception");
    assertThat(work.folder.resolve("warehouse")).doesNotExist();
  }
}
