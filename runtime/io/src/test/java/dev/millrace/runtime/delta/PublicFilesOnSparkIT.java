package dev.millrace.runtime.delta;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.Source;
import dev.millrace.engine.spark.value.SparkTypes;
import dev.millrace.engine.spark.value.SparkValues;
import dev.millrace.runtime.parquet.TestFile;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.table.TableVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Also holds the readers to what Spark's and Delta's own code reads. */
class PublicFilesOnSparkIT extends PublicFilesOnEngine {
  private final SparkSession spark = engine.resource(SparkSession.class).orElseThrow();

  PublicFilesOnSparkIT() {
    super("spark");
  }

  @ParameterizedTest
  @MethodSource("parquetFiles")
  void theReaderAgreesWithSparksOwn(Path file) throws IOException {
    // Spark's usual reader fails on two of the files.
    SparkSession rowByRow = spark.newSession();
    rowByRow.conf().set("spark.sql.parquet.enableVectorizedReader", false);

    assertSame(TestFile.source(file), rowByRow.read().parquet(file.toString()));
  }

  @Test
  void everyVersionOfATableThatDeltaWroteAndOfItsCloneAgrees(@TempDir Path temp) {
    Path folder = temp.resolve("my table");
    Path clone = temp.resolve("a clone");
    String table = "delta.`" + folder + "`";
    spark.sql(
        "CREATE TABLE "
            + table
            + " USING delta PARTITIONED BY (part) TBLPROPERTIES (delta.enableDeletionVectors = true) AS"
            + " SELECT id, timestamp_micros(id * 999) AS at, array('x/y', 'a%2Fb', '09:30', 'a b', 'é+', null)[int(id % 6)] AS part FROM range(60)");
    spark.sql("DELETE FROM " + table + " WHERE id % 5 = 0");
    spark.sql("ALTER TABLE " + table + " SET TBLPROPERTIES (delta.columnMapping.mode = 'name')");
    spark.sql("ALTER TABLE " + table + " RENAME COLUMN part TO `the part`");
    spark.sql("CREATE TABLE delta.`" + clone + "` SHALLOW CLONE " + table);

    for (Path path : List.of(folder, clone)) {
      TableVersion latest = DeltaTables.latest(Location.of(path)).orElseThrow();
      for (long version = 0; version <= latest.version(); version++) {
        TableVersion read = latest.at(version).orElseThrow();
        assertSame(
            read.read("table"),
            spark.read().format("delta").option("versionAsOf", version).load(path.toString()));
        assertThat(read.files())
            .containsExactlyInAnyOrderElementsOf(
                new KernelSnapshot(Location.of(path), version).files());
      }
    }
  }

  private static void assertSame(Source ours, Dataset<Row> theirs) {
    Type row = new Type.Struct(ours.schema().fields());
    List<Object> expected =
        Arrays.stream(theirs.queryExecution().executedPlan().executeCollect())
            .map(internal -> SparkValues.fromCatalyst(internal, row))
            .toList();

    assertThat(ours.schema()).isEqualTo(SparkTypes.fromSpark(theirs.schema()));
    assertThat(GoldenTable.counted(ours.read().toRows())).isEqualTo(GoldenTable.counted(expected));
  }
}
