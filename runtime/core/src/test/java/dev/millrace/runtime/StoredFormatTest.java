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
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Every later release must open the warehouse that format 1 wrote, which is kept as it was. */
class StoredFormatTest extends ProjectTestBase {
  private static final Path FORMAT_1 = Path.of("src/test/resources/format-1/mixed");

  private static final RunOptions KEEPING_ROWS =
      RunOptions.ALL.selecting("files", "batches", "loose").keepingRows();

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
    TestProject.copy(FORMAT_1, folder);
    project = TestProject.onDelta(folder).with(Pipeline.class);
  }

  /** The fixture's second run died after the emitter's batch, and its code has changed since. */
  @Test
  void positionsStateAndAnUnfinishedBuildAreAllUnderstood() {
    assertThat(project.millrace.plan(RunOptions.ALL.selecting("files")).entries().get(0).reason())
        .contains("its code or parameters changed", "--keep-rows");
    RunResult result = project.write("raw/3.csv", "id,day", "3,2024-01-03").run(KEEPING_ROWS);

    assertThat(result.transform("files").incremental()).isTrue();
    assertThat(result.transform("batches").incremental()).isTrue();
    assertThat(project.rows("batches")).containsExactly("1", "2", "3");
    assertThat(project.events)
        .filteredOn(RunEvent.Logged.class::isInstance)
        .map(event -> ((RunEvent.Logged) event).line())
        .containsExactlyInAnyOrder("runs xx", "loose xxx");
  }

  @Test
  void newerFormatIsRefusedByName() {
    project.run(KEEPING_ROWS);
    project.write(latestRecord(), "{\"format\":3}");
    assertThat(project.failure("files"))
        .contains(
            latestRecord().substring("warehouse/".length()),
            "format version 3",
            "Upgrade Millrace");
  }

  @Test
  void damagedRecordStopsRatherThanRebuild() {
    project.run(KEEPING_ROWS);
    project.write(latestRecord(), "{\"format\":2,\"rules\":[");
    assertThat(project.failure("files")).contains("no readable build record");
  }

  private String latestRecord() {
    return "warehouse/files/_millrace/builds/" + project.table("files").version() + ".json";
  }
}
