package dev.millrace.runtime.event;

import java.util.Optional;

/**
 * Follows runs. It gets one event at a time, from any thread, and what it throws never changes a
 * run.
 */
@FunctionalInterface
public interface RunListener {
  void on(RunEvent event);

  /** Called when the runtime closes. What it returns goes to every listener as a notice. */
  default Optional<String> finish() {
    return Optional.empty();
  }
}
