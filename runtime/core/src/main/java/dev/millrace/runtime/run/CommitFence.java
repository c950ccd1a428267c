package dev.millrace.runtime.run;

import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Cancels a try without cutting a commit short, and keeps a try that ignores its interrupt from
 * committing later.
 */
final class CommitFence {
  private @Nullable String closedBecause;
  private boolean finished;

  /** After the {@code last} commit there is nothing left to cancel. */
  synchronized <T> T pass(boolean last, Supplier<T> commit) {
    if (closedBecause != null) {
      throw new CancellationException(closedBecause);
    }
    T committed = commit.get();
    finished = last;
    return committed;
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
