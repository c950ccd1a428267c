package dev.millrace.runtime.migration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.Disturbance;
import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.store.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the migration does to the files. {@link FixturesIT} has what runs do afterwards. */
class MigrationTest {
  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("dev.millrace.runtime.migration.Fixture#names")
  void storesWhatReadersWereShownAndLeavesTheTablesAlone(String name) throws IOException {
    Fixture fixture = Fixture.copy(name, folder);
    Map<String, String> before = fixture.contents();
    Map<String, String> shown = newFiles(new MigratingStore(fixture.store()));
    assertThat(fixture.contents()).isEqualTo(before);

    new MigratingStore(fixture.store()).migrate();
    assertThat(newFiles(fixture.store())).isEqualTo(shown);
    Map<String, String> after = fixture.contents();
    List.of(before, after)
        .forEach(files -> files.keySet().removeIf(path -> path.matches(".*/_(millrace|state)/.*")));
    assertThat(after).isEqualTo(before);
  }

  @ParameterizedTest
  @MethodSource("dev.millrace.runtime.migration.Fixture#names")
  void leavesOfTheOldRecordsOnlyOneThatTheEarlierReleaseRefuses(String name) throws IOException {
    DatasetStore store = Fixture.copy(name, folder).store();
    new MigratingStore(store).migrate();
    for (DatasetName dataset : store.list()) {
      OldFolder old = new OldFolder(store, dataset);
      assertThat(old.files()).hasSize(1);
      assertThat(text(store, old.latestRecord().orElseThrow())).isEqualTo("{\"format\":2}");
    }
    store
        .names("_state")
        .forEach(state -> assertThat(text(store, "_state/" + state)).startsWith("{\"format\":2,"));
  }

  /** These are the fixtures in which a dataset's records depend on another's, or on their order. */
  @ParameterizedTest
  @ValueSource(strings = {"after-appends", "between-appends", "restored", "mixed"})
  void survivesACrashBeforeAndAfterEachWrite(String name) throws IOException {
    Fixture calm = Fixture.copy(name, folder.resolve("calm"));
    Disturbance watch = Disturbance.none();
    new MigratingStore(watch.watch(calm.store())).migrate();
    for (int moment = 0; moment < 2 * watch.writes().size(); moment++) {
      Fixture crashed = Fixture.copy(name, folder.resolve("crashed" + moment));
      DatasetStore dying = Disturbance.crashAt(moment).watch(crashed.store());
      assertThatThrownBy(() -> new MigratingStore(dying).migrate())
          .isInstanceOf(Disturbance.Crash.class);
      assertThat(newFiles(new MigratingStore(crashed.store())))
          .as("at %s", moment)
          .isEqualTo(newFiles(calm.store()));
      new MigratingStore(crashed.store()).migrate();
      assertThat(crashed.contents()).as("after %s", moment).isEqualTo(calm.contents());
    }
  }

  @Test
  void migratedWarehouseIsNotWrittenAgain() throws IOException {
    DatasetStore store = Fixture.copy("compacted", folder).store();
    new MigratingStore(store).migrate();
    Disturbance watch = Disturbance.none();
    MigratingStore again = new MigratingStore(watch.watch(store));
    assertThat(Warehouse.of(again).state(new DatasetName("sales/events")).isIntact()).isTrue();
    again.migrate();
    assertThat(watch.writes()).isEmpty();
  }

  @Test
  void oldDatasetThatIsCopiedInLaterIsMigratedToo() throws IOException {
    Fixture fixture = Fixture.copy("derived", folder);
    new MigratingStore(fixture.store()).migrate();
    Files.move(
        Fixture.copy("expired", folder).folder().resolve("warehouse/events"),
        fixture.folder().resolve("warehouse/events"));
    MigratingStore store = new MigratingStore(fixture.store());
    DatasetName events = new DatasetName("events");
    assertThat(Warehouse.of(store).state(events).isIntact()).isTrue();
    store.migrate();
    assertThat(Warehouse.of(fixture.store()).state(events).isIntact()).isTrue();
  }

  @Test
  void datasetWithADamagedRecordWaitsUntilThatIsPutBack() throws IOException {
    DatasetStore store = Fixture.copy("expired", folder).store();
    DatasetName events = new DatasetName("events");
    String record = new OldFolder(store, events).latestRecord().orElseThrow();
    byte[] whole = store.read(record).orElseThrow();
    store.write(record, "{\"format\":1,\"unborn\":[".getBytes(UTF_8));
    new MigratingStore(store).migrate();
    assertThat(Warehouse.of(new MigratingStore(store)).state(events).build()).isNull();
    store.write(record, whole);
    assertThat(Warehouse.of(new MigratingStore(store)).state(events).isIntact()).isTrue();
  }

  @Test
  void stateOfAnUnfinishedFullRefreshIsRefused() throws IOException {
    Fixture fixture = Fixture.copy("passing-cursor", folder);
    String name = "PassingCursor@fetch.json";
    fixture.write(
        "warehouse/_state/" + name,
        "{\"format\":1,\"clearedReader\":\"keep\",\"state\":{\"next\":\"2\"}}");
    MigratingStore store = new MigratingStore(fixture.store());
    store.migrate();
    assertThatThrownBy(() -> Warehouse.of(store).namedState(name))
        .hasMessageContainingAll(name, "full refresh that did not finish");
  }

  private static Map<String, String> newFiles(DatasetStore store) {
    Map<String, String> files = new TreeMap<>();
    for (DatasetName dataset : store.list()) {
      for (String folder : List.of(dataset + "/_millrace/builds", dataset + "/_millrace/files")) {
        store
            .names(folder)
            .forEach(name -> files.put(folder + "/" + name, text(store, folder + "/" + name)));
      }
    }
    return files;
  }

  private static String text(DatasetStore store, String path) {
    return new String(store.read(path).orElseThrow(), UTF_8);
  }
}
