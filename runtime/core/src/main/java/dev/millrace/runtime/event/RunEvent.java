package dev.millrace.runtime.event;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.plan.RunPlan;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.storage.Location;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Something that happened in a run or a preview. Texts have their secrets masked. */
public sealed interface RunEvent {
  /**
   * Planning is over. {@code root} is the folder of the warehouse or branch, and null when nothing
   * is stored.
   */
  record RunStarted(String execution, Instant time, RunPlan plan, @Nullable Location root)
      implements RunEvent {}

  /** A transform is about to do work. One that is current or held up only finishes. */
  record TransformStarted(Step step, Instant time, boolean incremental, String reason)
      implements RunEvent {}

  /** What a running transform is doing now, such as {@code writing sales/daily}. */
  record Progress(Step step, String activity) implements RunEvent {}

  /** A version of a dataset is visible. */
  record Committed(Step step, DatasetName dataset, long version) implements RunEvent {}

  /** A line of a transform's own log. */
  record Logged(Step step, Instant time, String line) implements RunEvent {}

  /** Something about the whole run that a user should see, such as waiting for a lock. */
  record Notice(String message) implements RunEvent {}

  record TransformFinished(Step step, TransformResult result) implements RunEvent {}

  record RunFinished(RunResult result) implements RunEvent {}
}
