package dev.millrace.engine.local.flow;

import java.util.concurrent.CancellationException;

/** Work is cancelled by interrupting its thread; long loops look for that between batches. */
public final class Cancellation {
  private Cancellation() {}

  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw interrupted();
    }
  }

  /** What to throw after an interruption. The thread stays interrupted. */
  static CancellationException interrupted() {
    Thread.currentThread().interrupt();
    return new CancellationException("The local engine was interrupted");
  }
}
