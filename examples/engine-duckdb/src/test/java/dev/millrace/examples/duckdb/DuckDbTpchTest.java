package dev.millrace.examples.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.examples.tpch.Tpch;
import dev.millrace.examples.tpch.TpchAnswers;
import dev.millrace.examples.tpch.TpchData;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.export.Format;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbTpchTest {
  @Test
  void everyQueryMatchesItsPublishedAnswer(@TempDir Path data) throws IOException {
    TpchData.write(data, TpchAnswers.SCALE, Format.PARQUET);

    try (Millrace millrace =
        Tpch.over(data, Format.PARQUET).baseFolder(data).engine("duckdb").build()) {
      RunResult result = millrace.preview(RunOptions.ALL);

      assertThat(result.transforms()).extracting(TransformResult::failure).containsOnlyNulls();
      assertThat(Tpch.QUERIES)
          .allSatisfy(
              query -> assertThat(TpchAnswers.differences(query, result.rows(query))).isEmpty());
    }
  }
}
