package dev.millrace.runtime.decide;

import dev.millrace.api.DatasetName;
import dev.millrace.api.frame.Expr;
import dev.millrace.runtime.maintain.MaintainMode;
import org.jspecify.annotations.Nullable;

/**
 * What a run was asked to do beyond the usual.
 *
 * @param restate the stored rows to make again
 * @param release the quarantine whose rows are judged again, in place of a build
 * @param command how the user starts a run here, for messages
 */
public record Request(
    boolean force,
    boolean fullRefresh,
    boolean keepRows,
    @Nullable Expr restate,
    @Nullable DatasetName release,
    MaintainMode maintain,
    String command) {

  /** What counts for a transform that was not asked for by name. */
  public Request unnamed() {
    return new Request(force, fullRefresh, false, null, null, maintain, command);
  }

  /** Whether the stored rows are to be accepted as they are. */
  boolean accepts() {
    return keepRows || restate != null;
  }
}
