package dev.millrace.runtime.delta;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.engine.EngineCatalog;
import dev.millrace.runtime.parquet.TestFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The public Delta tables and Parquet files, scanned by an engine. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class PublicFilesOnEngine {
  final Engine<?> engine;

  PublicFilesOnEngine(String name) {
    engine =
        EngineCatalog.discover(PublicFilesOnEngine.class.getClassLoader())
            .find(name)
            .orElseThrow()
            .open(EngineRequest.defaults());
  }

  static List<Path> parquetFiles() throws IOException {
    try (Stream<Path> files = Files.list(GoldenTable.corpus("parquet"))) {
      return files.filter(file -> file.toString().endsWith(".parquet")).sorted().toList();
    }
  }

  @AfterAll
  void closeEngine() {
    engine.close();
  }

  @ParameterizedTest
  @MethodSource("dev.millrace.runtime.delta.GoldenTable#all")
  void aDeltaTableGivesThePublishedRows(GoldenTable golden) throws IOException {
    golden.assertRowsAre(engine.rows(new Plan.Scan(golden.open().read("golden"))).toRows());
  }

  @ParameterizedTest
  @MethodSource("parquetFiles")
  void aParquetFileGivesTheReadersRows(Path file) throws IOException {
    Source source = TestFile.source(file);

    assertThat(GoldenTable.counted(engine.rows(new Plan.Scan(source)).toRows()))
        .isNotEmpty()
        .isEqualTo(GoldenTable.counted(source.read().toRows()));
  }
}
