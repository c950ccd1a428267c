package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class CompareCommandTest extends CommandTestBase {
  @Test
  void rowsThatDependOnTheEngineAreShown() throws IOException {
    work.pipeline(
        COPY
            + """
            @Transform public Frame odd(@Input("orders") Frame in, TransformContext context) {
              try {
                context.resource(org.apache.spark.sql.SparkSession.class);
                return in;
              } catch (MillraceException onLocal) {
                return in.filter(col("id").ne(2));
              }
            }
            """);

    assertThat(work.millrace("compare").exits(1).out())
        .contains(
            "same     copy (3 rows)",
            "differs  odd",
            "1 row only on spark",
            "Rome",
            "spark and local differ");
    assertThat(
            work.millrace("compare --select copy --json").exits(0).json().get("same").asBoolean())
        .isTrue();
    assertThat(work.folder.resolve("warehouse")).doesNotExist();
  }

  @Test
  void itTakesTwoEnginesThatExist() throws IOException {
    work.pipeline(COPY);

    assertRejected("compare --engines local,local", "two different engines");
    assertRejected("compare --engine flink", "no engine 'flink'");
  }
}
