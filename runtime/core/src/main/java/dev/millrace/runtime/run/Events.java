package dev.millrace.runtime.run;

import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunListener;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Tells listeners what happens, one event at a time. */
public final class Events {
  private final List<RunListener> listeners;

  public Events(List<RunListener> listeners) {
    this.listeners = List.copyOf(listeners);
  }

  public void emit(RunEvent event) {
    // Logged outside the lock, as a transform that prints waits for it while holding System.err.
    deliver(event).forEach(e -> LoggerFactory.getLogger(Events.class).warn("A listener failed", e));
  }

  private synchronized List<RuntimeException> deliver(RunEvent event) {
    List<RuntimeException> failures = new ArrayList<>();
    // A pending interrupt would close any file that a listener writes to.
    boolean interrupted = Thread.interrupted();
    for (RunListener listener : listeners) {
      try {
        listener.on(event);
      } catch (RuntimeException e) {
        failures.add(e);
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return failures;
  }
}
