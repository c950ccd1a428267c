package dev.millrace.runtime.history;

import dev.millrace.runtime.event.RunResult;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One run as history has it.
 *
 * @param duration up to the last sign of life, if it has not finished
 * @param transforms in the plan's order
 */
public record Execution(
    String id, State state, Instant started, Duration duration, List<TransformRun> transforms) {
  public static Execution of(RunResult run) {
    return new Execution(
        run.execution(),
        run.succeeded() ? State.SUCCEEDED : State.FAILED,
        run.started(),
        run.duration(),
        run.transforms().stream().map(TransformRun::of).toList());
  }

  /** The transforms that failed, were held up or never finished. */
  public List<TransformRun> undone() {
    return transforms.stream().filter(transform -> transform.state().needsRetry()).toList();
  }

  /** How many transforms are in each state. */
  public Map<State, Long> counts() {
    return transforms.stream()
        .collect(
            Collectors.groupingBy(
                TransformRun::state, () -> new EnumMap<>(State.class), Collectors.counting()));
  }

  /** The rows that it wrote. */
  public long rows() {
    return transforms.stream().mapToLong(TransformRun::rows).sum();
  }

  Execution interrupted() {
    Instant end = started.plus(duration);
    return new Execution(
        id,
        State.INTERRUPTED,
        started,
        duration,
        transforms.stream().map(transform -> transform.interrupted(end)).toList());
  }
}
