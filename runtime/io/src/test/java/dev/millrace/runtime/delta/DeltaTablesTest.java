package dev.millrace.runtime.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.table.TableCommit;
import dev.millrace.runtime.table.TableVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeltaTablesTest {
  @TempDir Path temp;
  private Path folder;
  private TestLog log;

  @BeforeEach
  void createTable() throws IOException {
    folder = temp.resolve("my table 100%");
    log = new TestLog(folder, List.of(), "id", "long");
  }

  @Test
  void aFolderOrFileWithNoCommitIsNoTable() throws IOException {
    assertThat(DeltaTables.latest(Location.of(temp))).isEmpty();
    assertThat(DeltaTables.latest(Location.of(temp.resolve("missing")))).isEmpty();
    assertThat(DeltaTables.latest(Location.of(log.file(0)))).isEmpty();
  }

  @Test
  void aVersionStaysAsItWasOpened() throws IOException {
    log.append(1);
    TableVersion opened = log.open();
    log.append(2);

    assertThat(ids(opened)).containsExactly(1L);
    assertThat(ids(log.open())).containsExactly(1L, 2L);
    assertThat(ids(log.open().at(1).orElseThrow())).containsExactly(1L);
    assertThat(opened.at(2)).isEmpty();
  }

  @Test
  void aTableMadeAgainIsAnotherTable() throws IOException {
    log.append(1);
    TableVersion first = log.open();
    TableVersion unread = log.open();
    assertThat(ids(first)).containsExactly(1L);

    Location.of(folder).delete();
    createTable();
    log.append(2);

    assertThat(log.open().id()).isNotEqualTo(first.id());
    assertThat(ids(log.open())).containsExactly(2L);
    assertThatThrownBy(unread::files).hasMessageContaining("replaced while it was being read");
  }

  @Test
  void metadataFromLongAgoIsFoundByReplay() throws IOException {
    for (int commit = 0; commit < 15; commit++) {
      log.commit(Map.of("commitInfo", Map.of("operation", "metaData")));
    }

    assertThat(log.open().schema()).isEqualTo(Schema.parse("id: long"));
    assertThat(log.open().properties()).isEqualTo(Map.of("owner", "sales"));
  }

  @Test
  void openingReadsNoCommitBeforeTheLastMetadata() throws IOException {
    log.append(1);
    Files.copy(log.file(0), log.file(2));
    Files.writeString(log.file(0), "damaged");
    Files.writeString(log.file(1), "damaged");

    assertThat(log.open().version()).isEqualTo(2);
    assertThat(log.open().schema().names()).containsExactly("id");
  }

  @Test
  void aCompactionChangesNoData() throws IOException {
    log.append(1);
    log.commit(
        TestLog.remove("1.parquet", false),
        log.add(2, Map.of("dataChange", false)),
        log.add(3, Map.of()));
    log.commit(
        Map.of("commitInfo", Map.of("operation", "DELETE", "timestamp", 5)),
        TestLog.remove("3.parquet", true));

    List<TableCommit> commits = log.open().commitsAfter(1).orElseThrow();

    assertThat(commits).extracting(TableCommit::version).containsExactly(2L, 3L);
    assertThat(commits.get(0).added()).extracting(DataFile::path).containsExactly("3.parquet");
    assertThat(commits.get(0).removed()).isEmpty();
    assertThat(commits.get(1).removed()).extracting(DataFile::path).containsExactly("3.parquet");
    assertThat(commits.get(1).operation()).isEqualTo("DELETE");
    assertThat(commits.get(1).time()).isEqualTo(Instant.ofEpochMilli(5));
    assertThat(log.open().commitsAfter(3)).hasValue(List.of());
    assertThat(log.open().commitsAfter(4)).isEmpty();
  }

  @Test
  void aGapInTheLogIsNeverReadPast() throws IOException {
    log.append(1);
    log.append(2);
    TableVersion opened = log.open();
    Files.delete(log.file(1));

    assertThat(opened.commitsAfter(0)).isEmpty();
    assertThatThrownBy(log::open)
        .hasMessageContainingAll(folder.toString(), "lacks commits before version 2");
  }

  @Test
  void aCutOffCommitIsNamed() throws IOException {
    Files.writeString(log.file(1), "{\"add\":{\"path\":\"1.parq");

    assertThatThrownBy(() -> log.open().commitsAfter(0))
        .hasMessageContaining("00000000000000000001.json is cut off or damaged");
    assertThatThrownBy(() -> log.open().files())
        .hasMessageStartingWith("Cannot read Delta table " + folder);
  }

  @Test
  void aShallowCloneReadsFilesOutsideItsFolder() throws IOException {
    log.append(1);
    TestLog clone = new TestLog(temp.resolve("clone"), List.of(), "id", "long");
    clone.commit(TestLog.add(folder.resolve("1.parquet").toUri().toString(), Map.of()));
    TableVersion table = clone.open();

    assertThat(ids(table)).containsExactly(1L);
    assertThat(table.files()).isEqualTo(table.history().get(1).added());
    assertThat(table.isReadable(table.files().get(0))).isTrue();
    Files.delete(folder.resolve("1.parquet"));
    assertThat(table.isReadable(table.files().get(0))).isFalse();
  }

  @Test
  void aNewerTableIsReadThroughKernel() throws IOException {
    log.commit(TestLog.protocol(3, "timestampNtz"));
    log.append(1);

    assertThat(ids(log.open())).containsExactly(1L);
  }

  @Test
  void anUnknownFeatureIsRefusedByName() throws IOException {
    log.commit(TestLog.protocol(3, "rowShuffling"));

    assertThatThrownBy(() -> log.open().files())
        .hasMessageContaining("the table feature 'rowShuffling', which is not supported");
    assertThatThrownBy(() -> log.open().read("added", List.of(), null))
        .hasMessageContaining("'rowShuffling'");
  }

  @Test
  void anUnknownTypeIsRefusedByName() throws IOException {
    TableVersion table =
        new TestLog(temp.resolve("events"), List.of(), "payload", "variant").open();

    assertThatThrownBy(table::schema)
        .hasMessageContaining("column 'payload' has the type variant, which is not supported");
  }

  @Test
  void theFileColumnHoldsEachRowsPath() throws IOException {
    log.append(1);
    TableVersion table = log.open();
    Source source = table.read("t", table.files(), "file");

    assertThat(source.read().toRows()).containsExactly(List.of(1L, "1.parquet"));
    assertThat(source.parquetFiles()).isEmpty();
    assertThat(table.read("t").parquetFiles()).isPresent();
  }

  private static List<Object> ids(TableVersion table) {
    return table.read("t").read().toRows().stream().map(row -> row.get(0)).toList();
  }
}
