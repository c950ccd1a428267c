package dev.millrace.runtime.event;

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
}
