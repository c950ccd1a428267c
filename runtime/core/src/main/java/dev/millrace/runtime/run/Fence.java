package dev.millrace.runtime.run;

import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Cancels a try without cutting a commit short, and keeps a try that ignores its interrupt from
 * committing later.
 */
final class Fence {
  private @Nullable String closedBecause;
  private boolean finished;

  synchronized void pass(Runnable commits) {
    if (closedBecause != null) {
      throw new CancellationException(closedBecause);
    }
    commits.run();
  }

  /**
   * As {@link #pass}, for the commits that finish the build. After them there is nothing left to
   * cancel.
   */
  synchronized void finish(Runnable commits) {
    pass(commits);
    finished = true;
  }

  /**
   * Waits for a commit in progress, and then interrupts the worker unless its build is finished.
   * Returns whether it did.
   */
  synchronized boolean close(String reason, Thread worker) {
    if (!finished && closedBecause == null) {
      closedBecause = reason;
      worker.interrupt();
    }
    return !finished;
  }
}
