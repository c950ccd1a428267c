package dev.millrace.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Emitter;
import dev.millrace.api.Incremental;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformContext;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.store.BuildRecord;
import dev.millrace.runtime.store.DeltaStore;
import dev.millrace.runtime.store.LooseState;
import dev.millrace.runtime.store.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Every later release must open the warehouse that format 1 wrote, which is kept as it was. */
class StoredFormatTest extends RigFixture {
  private static final Path FORMAT_1 = Path.of("src/test/resources/format-1/mixed");

  public static final class Pipeline {
    @Transform
    @Incremental
    @Output(value = "files", partitionBy = "day")
    public Frame files(@Input("raw") Frame added) {
      return added;
    }

    @Transform
    @Incremental
    public void batches(
        @Input("files") Frame added,
        @Output("batches") Emitter<Frame> batches,
        TransformContext context) {
      batches.emit(added.select("id"));
      context.state().merge("runs", "x", String::concat);
      context.log("runs " + context.state().get("runs"));
    }

    @Transform
    public void loose(TransformContext context) {
      context.log("loose " + context.state().merge("runs", "x", String::concat));
    }
  }

  @BeforeEach
  void copyFixture() throws IOException {
    Rig.copy(FORMAT_1, folder);
    rig = Rig.onDelta(folder).with(Pipeline.class);
  }

  /** The fixture's second run died after the emitter's batch. */
  @Test
  void positionsStateAndAnUnfinishedBuildAreAllUnderstood() {
    RunResult result = rig.write("raw/3.csv", "id,day", "3,2024-01-03").run();

    assertThat(result.transform("files").reason()).isEqualTo("raw gained 1 file");
    assertThat(result.transform("batches").incremental()).isTrue();
    assertThat(rig.rows("batches")).containsExactly("1", "2", "3");
    assertThat(rig.events)
        .filteredOn(RunEvent.Logged.class::isInstance)
        .map(event -> ((RunEvent.Logged) event).line())
        .containsExactlyInAnyOrder("runs xx", "loose xxx");
  }

  @Test
  void stateFileNamesAClearedReaderUntilItsStateIsSavedAgain() {
    DeltaStore store = new DeltaStore(Location.of(folder.resolve("warehouse")));
    Map<String, String> values = Map.of("runs", "xx");
    assertThat(store.looseState("test", "loose")).contains(new LooseState(values, null));

    Warehouse.of(store).noteCleared("test", "loose", "keep");
    assertThat(store.looseState("test", "loose")).contains(new LooseState(values, "keep"));

    store.keepLooseState("test", "loose", new LooseState(values, null));
    assertThat(store.looseState("test", "loose")).contains(new LooseState(values, null));
  }

  @Test
  void newerFormatIsRefusedByName() throws IOException {
    Path record =
        folder.resolve(
            "warehouse/files/_millrace/" + BuildRecord.nameIn(rig.table("files")) + ".json");
    Files.writeString(record, Files.readString(record).replace("\"format\":1", "\"format\":2"));

    assertThat(
            rig.millrace
                .run(RunOptions.ALL.selecting("files").fullyRefreshed())
                .transform("files")
                .failure()
                .message())
        .contains("format version 2", "Upgrade Millrace");
  }

  @Test
  void damagedRecordStopsRatherThanRebuild() throws IOException {
    rig.write(
        "warehouse/files/_millrace/" + BuildRecord.nameIn(rig.table("files")) + ".json",
        "{\"format\":1,\"unborn\":[");

    assertThat(rig.failure("files")).contains("no readable build record");
  }
}
