package dev.millrace.runtime.delta;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.parquet.TestFile;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.table.TableCommit;
import dev.millrace.runtime.table.TableVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GoldenTablesTest {
  @Test
  void standaloneReadsEveryTableThatItCanAndAgreesWithKernel() throws IOException {
    List<GoldenTable> old = new ArrayList<>();
    for (GoldenTable golden : GoldenTable.all()) {
      long version = golden.open().version();
      Snapshot kernel = new KernelSnapshot(golden.folder(), version);
      if (kernel.protocol().readerVersion() == 1) {
        Snapshot standalone = new StandaloneSnapshot(golden.folder(), version);
        assertThat(standalone.files())
            .as(golden.name())
            .containsExactlyInAnyOrderElementsOf(kernel.files());
        assertThat(TableColumns.of(standalone.metadata()))
            .isEqualTo(TableColumns.of(kernel.metadata()));
        old.add(golden);
      }
    }
    assertThat(GoldenTable.all()).hasSize(45);
    assertThat(old).hasSize(31);
  }

  @ParameterizedTest
  @MethodSource("dev.millrace.runtime.delta.GoldenTable#all")
  void readerGivesWhatSparkRead(GoldenTable golden) throws IOException {
    Source source = golden.open().read("golden");

    assertThat(source.schema()).isEqualTo(golden.schema());
    golden.assertRowsAre(source.read().toRows());
  }

  @ParameterizedTest
  @MethodSource("dev.millrace.runtime.delta.GoldenTable#all")
  void aFilterForARowsOwnValueNeverSkipsIt(GoldenTable golden) {
    Source source = golden.open().read("golden");
    List<List<Object>> rows = source.read().toRows();

    for (List<Object> row : rows.subList(0, Math.min(3, rows.size()))) {
      List<Term> filters = new ArrayList<>();
      for (int column = 0; column < row.size(); column++) {
        String name = source.schema().field(column).name();
        filters.add(
            row.get(column) == null
                ? TestFile.test(source, name, ScalarFunction.IS_NULL)
                : TestFile.test(source, name, ScalarFunction.EQ, row.get(column)));
      }
      ScanRequest request = new ScanRequest(ScanRequest.all(source.schema()).columns(), filters);
      List<?> kept =
          source.splits(request).stream().flatMap(split -> split.open().toRows().stream()).toList();

      assertThat(GoldenTable.counted(kept).keySet())
          .containsAll(GoldenTable.counted(List.of(row)).keySet());
    }
  }

  @Test
  void aFileWithDeletedRowsHasOneIdentityInCommitsAndInSnapshots() {
    TableVersion table = new GoldenTable("dv-partitioned-with-checkpoint").open();
    Set<String> live = new HashSet<>();
    for (TableCommit commit : table.commitsAfter(-1).orElseThrow()) {
      commit.removed().forEach(file -> live.remove(file.identity()));
      commit.added().forEach(file -> live.add(file.identity()));
    }
    Source source = table.read("golden");

    assertThat(table.files())
        .extracting(DataFile::identity)
        .containsExactlyInAnyOrderElementsOf(live);
    assertThat(source.parquetFiles()).isEmpty();
    assertThat(source.estimatedRows()).hasValue(source.read().toRows().size());
  }

  @Test
  void aCleanedLogReachesOnlyVersionsFromItsCheckpoint(@TempDir Path copy) throws IOException {
    Location log = Location.of(copy.resolve("_delta_log"));
    for (Location.Entry file :
        new GoldenTable("basic-with-inserts-deletes-checkpoint")
            .folder()
            .resolve("_delta_log")
            .list()) {
      if (!file.location().name().startsWith("0".repeat(19))) {
        log.resolve(file.location().name()).write(file.location().readAllBytes());
      }
    }
    TableVersion table = DeltaTables.latest(Location.of(copy)).orElseThrow();

    assertThat(table.at(9)).isEmpty();
    assertThat(table.at(10).orElseThrow().files()).isNotEmpty();
    assertThat(table.commitsAfter(8)).isEmpty();
    assertThat(table.commitsAfter(9)).hasValue(table.history());
  }
}
