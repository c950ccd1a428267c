package dev.millrace.runtime.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.OnEngine;
import dev.millrace.runtime.delta.GoldenTable;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The files that other tools misread, scanned by an engine. */
abstract class FilesOnEngine extends OnEngine {
  FilesOnEngine(String name) {
    super(name);
  }

  @ParameterizedTest
  @MethodSource({
    "dev.millrace.runtime.source.FileCase#all",
    "dev.millrace.runtime.source.OrdinaryFiles#all"
  })
  void givesTheRightRows(FileCase file, @TempDir Path path) {
    assertThat(GoldenTable.counted(scan(file.readIn(path))))
        .isEqualTo(GoldenTable.counted(file.rows()));
  }

  @Test
  void aMisfitReachesTheCallerAsItsOwnMessage(@TempDir Path path) {
    TestFolder folder = new TestFolder(path);
    Source source = folder.read(folder.write("a.csv", "n\n1\nx\n"), "schema", "n: long");
    assertThatThrownBy(() -> scan(source))
        .isInstanceOf(MillraceException.class)
        .hasMessageStartingWith("Cannot read source 'things'")
        .hasMessageContaining("a.csv, line 3, column 'n'");
  }

  @Test
  void readsADatabase(@TempDir Path path) {
    assertThat(scan(new TestFolder(path).read("jdbc:h2:mem:", "query", "SELECT 7 AS n")))
        .containsExactly(List.of(7));
  }
}
