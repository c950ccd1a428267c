package dev.millrace.runtime.event;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.check.CheckResult;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one transform in a run.
 *
 * @param reason why it ran as it did, or did not run
 * @param tries 0 when it did not run
 * @param warnings such as a hook that threw
 */
public record TransformResult(
    String pipeline,
    String name,
    String engine,
    Status status,
    boolean incremental,
    String reason,
    Instant started,
    Duration duration,
    int tries,
    List<OutputResult> outputs,
    List<CheckResult> checks,
    List<String> warnings,
    @Nullable Failure failure) {
  /** This result, turned into a failure that came to light afterwards. */
  public TransformResult failedWith(Failure late) {
    return new TransformResult(
        pipeline,
        name,
        engine,
        Status.FAILED,
        incremental,
        reason,
        started,
        duration,
        tries,
        outputs,
        checks,
        warnings,
        late);
  }

  /** This result, after a later commit to one of its datasets. */
  public TransformResult withVersion(DatasetName dataset, long version) {
    List<OutputResult> latest =
        outputs.stream()
            .map(
                output ->
                    output.dataset().equals(dataset)
                        ? new OutputResult(dataset, version, output.rows(), output.schema())
                        : output)
            .toList();
    return new TransformResult(
        pipeline,
        name,
        engine,
        status,
        incremental,
        reason,
        started,
        duration,
        tries,
        latest,
        checks,
        warnings,
        failure);
  }
}
