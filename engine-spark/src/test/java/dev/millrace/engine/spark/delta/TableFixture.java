package dev.millrace.engine.spark.delta;

import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.Materializer;
import dev.millrace.engine.spark.SparkEngineProvider;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an engine, and a table yet to be written whose path needs escaping. */
abstract class TableFixture {
  final Engine<?> engine = new SparkEngineProvider().open(EngineRequest.defaults());
  final Materializer materializer = engine.materializer().orElseThrow();
  final SparkSession spark = engine.resource(SparkSession.class).orElseThrow();
  TestTable table;

  @BeforeEach
  void nameTable(@TempDir Path warehouse) {
    table = new TestTable(engine, warehouse.resolve("a b%2F`").resolve("t"));
  }

  @AfterEach
  void closeEngine() {
    engine.close();
  }
}
