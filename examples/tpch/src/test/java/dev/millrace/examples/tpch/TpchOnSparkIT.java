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

    TpchIT.assertAnswers(data, Format.PARQUET, "spark", Tpch.QUERIES);
    // So that these small tables get the plans of large ones.
    TpchIT.assertAnswers(
        Tpch.inSql(data, Format.PARQUET)
            .baseFolder(data)
            .engineSetting("spark", "spark.millrace.smallRows", "0"),
        "spark",
        Tpch.QUERIES);
  }
}
