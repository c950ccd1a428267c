package dev.millrace.runtime.code;

import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.plan.Step;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/** Plans a pipeline over one source, to look at the step named {@code t}. */
final class Keyed {
  private Keyed() {}

  static Step step(Path folder, UnaryOperator<Millrace.Builder> declare) {
    return steps(folder, declare).stream()
        .filter(step -> step.name().equals("t"))
        .findFirst()
        .orElseThrow();
  }

  static List<Step> steps(Path folder, UnaryOperator<Millrace.Builder> declare) {
    Millrace.Builder project =
        Millrace.builder().baseFolder(folder).inMemory().engine("local").source("in", "in.csv");
    try (Millrace millrace = declare.apply(project).build()) {
      return millrace.plan(RunOptions.ALL).plan().steps();
    }
  }
}
