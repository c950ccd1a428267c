package dev.millrace.examples.tpch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.export.Format;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TpchIT {
  @TempDir static Path data;

  @BeforeAll
  static void generate() throws IOException {
    TpchData.main(new String[] {data.toString()});
  }

  @Test
  void everyQueryMatchesItsAnswerOnTheLocalEngine() {
    assertAnswers(data, Format.PARQUET, "local", Tpch.QUERIES);
  }

  @Test
  void theStandardTextsMatchTheirAnswersOnTheLocalEngine() {
    assertAnswers(Tpch.inSql(data, Format.PARQUET).baseFolder(data), "local", Tpch.QUERIES);
  }

  @Test
  void everyQueryMatchesItsAnswerWhenItSpills() {
    assertAnswers(
        Tpch.over(data, Format.PARQUET).baseFolder(data).engineSetting("local", "memory", "0b"),
        "local",
        Tpch.QUERIES);
  }

  @Test
  void csvFilesGiveTheSameAnswers() {
    assertAnswers(data, Format.CSV, "local", Tpch.QUERIES);
  }

  @Test
  void threeQueriesMatchTheirAnswersOnSpark() {
    assertAnswers(data, Format.PARQUET, "spark", List.of("q01", "q03", "q06"));
  }

  @Test
  void anAnswerThatIsOffByOneUnitIsReported() {
    Source wrong =
        MemorySource.ofRows(
            "q06",
            Schema.parse("revenue: decimal(38,4)"),
            List.of(List.of(new BigDecimal("1193053.2254"))));

    assertThat(TpchAnswers.differences("q06", wrong))
        .containsExactly("q06 row 1 is [1193053.2254], not [1193053.2253]");
  }

  static void assertAnswers(Path folder, Format format, String engine, List<String> queries) {
    assertAnswers(Tpch.over(folder, format).baseFolder(folder), engine, queries);
  }

  static void assertAnswers(Millrace.Builder builder, String engine, List<String> queries) {
    try (Millrace millrace = builder.engine(engine).build()) {
      RunResult result = millrace.preview(RunOptions.ALL.selecting(queries.toArray(String[]::new)));

      assertThat(result.transforms()).extracting(TransformResult::failure).containsOnlyNulls();
      assertThat(
              queries.stream()
                  .flatMap(query -> TpchAnswers.differences(query, result.rows(query)).stream()))
          .isEmpty();
    }
  }
}
