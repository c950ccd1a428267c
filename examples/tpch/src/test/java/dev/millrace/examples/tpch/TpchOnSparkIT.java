package dev.millrace.examples.tpch;

import dev.millrace.runtime.export.Format;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TpchOnSparkIT {
  @Test
  void everyQueryMatchesItsAnswer(@TempDir Path data) throws IOException {
    TpchData.write(data, TpchAnswers.SCALE, Format.PARQUET);

    TpchTest.assertAnswers(data, Format.PARQUET, "spark", Tpch.QUERIES);
    TpchTest.assertAnswers(
        Tpch.inSql(data, Format.PARQUET).baseFolder(data), "spark", Tpch.QUERIES);
  }
}
