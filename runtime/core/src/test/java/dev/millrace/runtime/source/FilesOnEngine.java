package dev.millrace.runtime.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.MillraceException;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.engine.EngineCatalog;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The files that other tools misread, scanned by an engine. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class FilesOnEngine {
  final Engine<?> engine;

  FilesOnEngine(String name) {
    engine =
        EngineCatalog.discover(FilesOnEngine.class.getClassLoader())
            .find(name)
            .orElseThrow()
            .open(EngineRequest.defaults());
  }

  @AfterAll
  void closeEngine() {
    engine.close();
  }

  List<List<Object>> scan(Source source) {
    return engine.rows(new Plan.Scan(source)).toRows();
  }

  @ParameterizedTest
  @MethodSource("dev.millrace.runtime.source.FileCase#all")
  void givesTheRightRows(FileCase file, @TempDir Path path) {
    assertThat(counted(scan(file.readIn(path)))).isEqualTo(counted(file.rows()));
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

  private static Map<List<Object>, Long> counted(List<List<Object>> rows) {
    return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
  }
}
