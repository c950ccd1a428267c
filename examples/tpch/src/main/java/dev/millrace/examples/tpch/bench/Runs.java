package dev.millrace.examples.tpch.bench;

import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.TransformResult;
import java.util.Objects;

/** A failed run must not be timed as a quick one. */
final class Runs {
  private Runs() {}

  static RunResult requireSuccess(RunResult result) {
    if (!result.succeeded()) {
      throw new IllegalStateException(
          "A run failed: "
              + result.transforms().stream()
                  .map(TransformResult::failure)
                  .filter(Objects::nonNull)
                  .toList());
    }
    return result;
  }
}
