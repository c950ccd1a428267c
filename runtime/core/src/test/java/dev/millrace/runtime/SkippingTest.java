package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.*;
import static dev.millrace.runtime.Transforms.copying;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.DatasetName;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SkippingTest extends ProjectTestBase {

  @BeforeEach
  void start() {
    project = TestProject.inMemory(folder).write("raw/1.csv", "id", "1", "2");
  }

  private static TransformBuilder above(int least) {
    return TransformDefinition.builder("above")
        .input("raw")
        .compute(args -> args.frame("raw").filter(col("id").ge(least)));
  }

  private static TransformBuilder keep() {
    return TransformDefinition.builder("keep")
        .inputFrom("above")
        .output("out")
        .compute(args -> args.frame("above"));
  }

  private static List<Status> statuses(RunResult result) {
    return result.transforms().stream().map(TransformResult::status).toList();
  }

  @Test
  void unstoredResultRunsOnlyWhenItsReaderDoes() {
    project.with(above(1), keep()).run();
    assertThat(statuses(project.run())).containsOnly(Status.CURRENT);

    assertThat(project.with(above(2), keep()).run().transform("keep").reason())
        .isEqualTo("its code, parameters or options changed");
    assertThat(project.write("raw/1.csv", "id", "33").run().transform("keep").reason())
        .isEqualTo("raw changed: '1.csv'");
    assertThat(project.rows("out")).containsExactly("33");
    assertThat(statuses(project.run(RunOptions.ALL.forced()))).containsOnly(Status.SUCCEEDED);
  }

  @Test
  void fileWrittenAgainWithTheSameContentIsNoChange() throws IOException {
    project.with(above(1), keep()).run();
    Files.setLastModifiedTime(folder.resolve("raw/1.csv"), FileTime.fromMillis(1000));

    assertThat(statuses(project.run())).containsOnly(Status.CURRENT);
  }

  @Test
  void appendRunsAgainOnlyForNewInputOrWhenForced() {
    StoreSpec log = StoreSpec.of(new DatasetName("log"), WriteMode.APPEND);
    project.with(above(1).output(log)).run();
    assertThat(statuses(project.with(above(2).output(log)).run())).containsOnly(Status.CURRENT);
    assertThat(statuses(project.run(RunOptions.ALL.fullyRefreshed()))).containsOnly(Status.CURRENT);
    assertThat(project.rows("log")).containsExactly("1", "2");

    project.run(RunOptions.ALL.forced());
    assertThat(project.rows("log")).containsExactly("1", "2", "2");
  }

  private static TransformBuilder handle(WriteMode declared, WriteMode chosen, int least) {
    return copying("log", "raw")
        .output(
            new OutputSpec(
                "log", OutputSpec.Delivery.HANDLE, StoreSpec.of(new DatasetName("log"), declared)))
        .compute(
            args -> {
              args.<Frame>output("log")
                  .write(args.frame("raw").filter(col("id").ge(least)), chosen);
              return null;
            });
  }

  @Test
  void handleThatChoseToAppendIsALogWhateverItDeclares() {
    project.with(handle(WriteMode.OVERWRITE, WriteMode.APPEND, 1)).run();

    RunResult result = project.with(handle(WriteMode.OVERWRITE, WriteMode.APPEND, 2)).run();

    assertThat(result.transform("log").warnings()).singleElement().asString().contains("--force");
    assertThat(statuses(project.run())).containsOnly(Status.CURRENT);
    assertThat(project.rows("log")).containsExactly("1", "2");
  }

  @Test
  void handleThatIsRedeclaredToOverwriteDoesSoAtOnce() {
    project.with(handle(WriteMode.APPEND, WriteMode.AUTO, 1)).run();

    RunResult result = project.with(handle(WriteMode.OVERWRITE, WriteMode.AUTO, 2)).run();

    assertThat(project.rows("log")).containsExactly("2");
    assertThat(result.transform("log").warnings()).isEmpty();
  }

  @Test
  void newOutputBesideAnAppendDoesNotAppendAgain() {
    OutputSpec log =
        new OutputSpec(
            "log",
            OutputSpec.Delivery.FRAME,
            StoreSpec.of(new DatasetName("log"), WriteMode.APPEND));
    OutputSpec copy =
        new OutputSpec(
            "copy",
            OutputSpec.Delivery.FRAME,
            StoreSpec.of(new DatasetName("copy"), WriteMode.AUTO));
    project.with(copying("both", "raw").output(log)).run();
    project
        .with(
            copying("both", "raw")
                .output(log)
                .output(copy)
                .compute(args -> Map.of("log", args.frame("raw"), "copy", args.frame("raw"))))
        .run();

    assertThat(project.rows("log")).isEqualTo(project.rows("copy")).containsExactly("1", "2");
  }

  public static final class Mixed {
    public record Both(@Output("stored") Frame stored, Frame passing) {}

    @Transform
    public Both both(@Input("raw") Frame raw) {
      return new Both(raw, raw.filter(col("id").gt(1)));
    }

    @Transform
    @Output("joined")
    public Frame joined(
        @Input(transform = "both", output = "passing") Frame passing,
        @Input("lookup") Frame lookup) {
      return passing.join(lookup, "id");
    }
  }

  @Test
  void currentTransformIsCalledForItsUnstoredResultWithoutCommitting() {
    project.with(Mixed.class).write("lookup/1.csv", "id,name", "2,two").run();
    RunResult result = project.write("lookup/1.csv", "id,name", "2,deux").run();

    assertThat(statuses(result)).containsExactly(Status.CURRENT, Status.SUCCEEDED);
    assertThat(project.table("stored").version()).isZero();
    assertThat(project.rows("joined")).containsExactly("2|deux");
  }

  @Test
  void transformThatIsMarkedAlwaysRuns() {
    project.with(above(1).output("out").always()).run();

    assertThat(project.run().transform("above").reason()).isEqualTo("it is marked always");
  }

  @Test
  void runWithNothingToDoStartsNoEngine() {
    try (TestProject first = TestProject.onDelta(folder).with(above(1), keep());
        TestProject broken =
            TestProject.onDelta(
                    folder,
                    builder ->
                        builder
                            .engineSetting("spark", "spark.master", "${env:UNSET}")
                            .environment(Map.of()))
                .with(above(1), keep())) {
      first.run();

      assertThat(statuses(broken.run())).containsOnly(Status.CURRENT);
      assertThat(
              broken.millrace.run(RunOptions.ALL.forced()).transform("above").failure().message())
          .contains("'UNSET' is not set");
    }
  }
}
