package dev.millrace.runtime.history;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.check.CheckResult;
import dev.millrace.runtime.event.Failure;
import dev.millrace.runtime.event.OutputResult;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.plan.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one transform did in one run.
 *
 * @param tries 0 when it did not run
 * @param outputs without schemas. Until the transform ends, the versions committed so far, with no
 *     rows counted
 */
public record TransformRun(
    String pipeline,
    String name,
    String engine,
    State state,
    boolean incremental,
    String reason,
    Instant started,
    Duration duration,
    int tries,
    List<OutputResult> outputs,
    List<CheckResult> checks,
    List<String> warnings,
    @Nullable String error,
    @Nullable String trace) {

  static TransformRun of(TransformResult result) {
    Failure failure = result.failure();
    return new TransformRun(
        result.pipeline(),
        result.name(),
        result.engine(),
        State.of(result.status()),
        result.incremental(),
        result.reason(),
        result.started(),
        result.duration(),
        result.tries(),
        result.outputs(),
        result.checks(),
        result.warnings(),
        failure == null ? null : failure.message(),
        failure == null ? null : failure.trace());
  }

  static TransformRun unfinished(
      Step step, State state, boolean incremental, String reason, Instant started) {
    return new TransformRun(
        step.pipeline(),
        step.name(),
        step.engine().name(),
        state,
        incremental,
        reason,
        started,
        Duration.ZERO,
        state == State.RUNNING ? 1 : 0,
        List.of(),
        List.of(),
        List.of(),
        null,
        null);
  }

  /** The rows that it wrote. */
  public long rows() {
    return outputs.stream().mapToLong(output -> Math.max(0, output.rows())).sum();
  }

  TransformRun committed(DatasetName dataset, long version) {
    return with(
        state,
        duration,
        Stream.concat(
                outputs.stream().filter(output -> !output.dataset().equals(dataset)),
                Stream.of(new OutputResult(dataset, version, 0, null)))
            .toList());
  }

  TransformRun interrupted(Instant lastSeen) {
    return state == State.RUNNING
        ? with(State.INTERRUPTED, Duration.between(started, lastSeen).abs(), outputs)
        : this;
  }

  private TransformRun with(State newState, Duration newDuration, List<OutputResult> newOutputs) {
    return new TransformRun(
        pipeline,
        name,
        engine,
        newState,
        incremental,
        reason,
        started,
        newDuration,
        tries,
        newOutputs,
        checks,
        warnings,
        error,
        trace);
  }
}
