package dev.millrace.runtime.store;

import dev.millrace.api.DatasetName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Marks a commit that is not the last of its build, and says how to take the build back.
 *
 * @param finishedRecord the record of the last finished build, if there was one
 * @param finishedVersion the version that readers get until this build finishes, or -1 for none
 * @param baseVersion the version before the attempt's first commit, or -1 for none
 * @param baseIntact whether that version had exactly the rows that builds had put there
 * @param baseHasBatches whether that version holds batches of an earlier attempt, which could not
 *     be made again
 * @param earlierRecord the record of the attempt's commit before this one
 * @param added the paths of the files that this commit added
 * @param removedFiles whether any commit of the attempt took files away
 * @param emitted whether the attempt has committed batches of an emitter
 * @param closer set on a build's closing commits
 */
public record Attempt(
    @Nullable String finishedRecord,
    long finishedVersion,
    long baseVersion,
    boolean baseIntact,
    boolean baseHasBatches,
    @Nullable String earlierRecord,
    List<String> added,
    boolean removedFiles,
    boolean emitted,
    @Nullable Closer closer) {

  /**
   * The dataset that is committed last. The build is finished once that dataset no longer has
   * {@code recordBefore}.
   */
  public record Closer(DatasetName dataset, @Nullable String recordBefore) {}

  /** Whether there is nothing to take back. */
  public boolean isEmpty() {
    return earlierRecord == null && added.isEmpty() && !removedFiles;
  }
}
