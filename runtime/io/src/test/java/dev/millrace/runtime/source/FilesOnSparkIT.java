package dev.millrace.runtime.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.Type;
import dev.millrace.engine.spark.value.SparkTypes;
import dev.millrace.engine.spark.value.SparkValues;
import dev.millrace.runtime.export.EveryType;
import dev.millrace.runtime.export.Export;
import dev.millrace.runtime.export.Format;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesOnSparkIT extends FilesOnEngine {
  FilesOnSparkIT() {
    super("spark");
  }

  @Test
  void sparksOwnReaderGetsEveryExportedTypeBack(@TempDir Path path) {
    Path file = path.resolve("a.parquet");
    new Export(new TestFolder(path).sources(), Map.of())
        .write(file, Format.PARQUET, EveryType.SCHEMA, EveryType.read());
    Dataset<Row> read =
        engine.resource(SparkSession.class).orElseThrow().read().parquet(file.toString());
    assertThat(SparkTypes.fromSpark(read.schema())).isEqualTo(EveryType.SCHEMA);
    Type row = new Type.Struct(EveryType.SCHEMA.fields());
    EveryType.assertSame(
        Arrays.stream(read.queryExecution().executedPlan().executeCollect())
            .<List<Object>>map(
                internal -> new ArrayList<>((List<?>) SparkValues.fromCatalyst(internal, row)))
            .toList());
  }
}
