package dev.millrace.runtime.delta;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.spi.Source;
import dev.millrace.runtime.Corpus;
import dev.millrace.runtime.OnEngine;
import dev.millrace.runtime.parquet.TestFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The public Delta tables and Parquet files, scanned by an engine. */
abstract class PublicFilesOnEngine extends OnEngine {
  PublicFilesOnEngine(String name) {
    super(name);
  }

  static List<Path> parquetFiles() throws IOException {
    try (Stream<Path> files = Files.list(Corpus.folder("parquet"))) {
      return files.filter(file -> file.toString().endsWith(".parquet")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("dev.millrace.runtime.delta.GoldenTable#all")
  void aDeltaTableGivesThePublishedRows(GoldenTable golden) throws IOException {
    golden.assertRowsAre(scan(golden.open().read("golden")));
  }

  @ParameterizedTest
  @MethodSource("parquetFiles")
  void aParquetFileGivesTheReadersRows(Path file) throws IOException {
    Source source = TestFile.source(file);

    assertThat(GoldenTable.counted(scan(source)))
        .isNotEmpty()
        .isEqualTo(GoldenTable.counted(source.read().toRows()));
  }
}
