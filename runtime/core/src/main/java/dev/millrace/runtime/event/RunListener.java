package dev.millrace.runtime.event;

/**
 * Follows runs. It gets one event at a time, from any thread, and what it throws never changes a
 * run.
 */
@FunctionalInterface
public interface RunListener {
  void on(RunEvent event);
}
