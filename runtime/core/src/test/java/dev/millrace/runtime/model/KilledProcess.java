package dev.millrace.runtime.model;

import dev.millrace.api.PipelineDefinition;
import dev.millrace.runtime.Disturbance;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.maintain.MaintainMode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs transforms of several shapes side by side, and says when it should be killed. */
public final class KilledProcess {
  static final String READY = "ready to be killed";

  /** Those that no crash and no new file can stop. */
  private static final List<Code> CODES =
      Stream.of(Shape.values())
          .filter(
              shape -> !List.of(Shape.PAGES, Shape.PLAIN_APPEND, Shape.SNAPSHOTS).contains(shape))
          .map(shape -> new Code(shape, 1, true, false))
          .toList();

  private static final int SHAPES_PER_PROJECT = 3;

  private KilledProcess() {}

  /** The few shapes of one project. Projects take all shapes in turn. */
  static List<Code> codesOf(int project) {
    return IntStream.range(0, SHAPES_PER_PROJECT)
        .mapToObj(i -> CODES.get((project * SHAPES_PER_PROJECT + i) % CODES.size()))
        .toList();
  }

  static Millrace.Builder project(Path folder, int number) {
    PipelineDefinition.Builder pipeline = PipelineDefinition.builder("killed");
    for (Code code : codesOf(number)) {
      Pipelines.Names names =
          new Pipelines.Names(code.shape().name(), "raw", folderOf(code) + "out");
      pipeline.add(Pipelines.underTest(code, names, folderOf(code)));
    }
    return Millrace.builder().baseFolder(folder).source("raw", "raw").pipeline(pipeline.build());
  }

  static String folderOf(Code code) {
    return code.shape() + "/";
  }

  /**
   * Arguments: the project's folder and number, and the {@link Disturbance}'s moment. It runs again
   * and again, or once if the moment is -1.
   */
  public static void main(String[] args) {
    int moment = Integer.parseInt(args[2]);
    Disturbance signal = Disturbance.at(moment, () -> System.out.println(READY));
    try (Millrace millrace =
        Disturbance.install(project(Path.of(args[0]), Integer.parseInt(args[1])), () -> signal)
            .build()) {
      RunOptions options = RunOptions.ALL.maintaining(MaintainMode.ALWAYS);
      do {
        RunResult result = millrace.run(options);
        // A project that is current would write nothing more, and never come to the moment.
        options = options.forced();
        if (!result.succeeded()) {
          throw new AssertionError(result);
        }
      } while (moment >= 0);
    }
  }
}
