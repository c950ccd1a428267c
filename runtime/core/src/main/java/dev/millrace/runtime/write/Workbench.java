package dev.millrace.runtime.write;

import dev.millrace.api.frame.Frame;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;

/** The engine of the transform that is being written. */
public interface Workbench {
  /** Opens the engine if it is not open yet. */
  Engine<?> engine();

  Frame frame(String label, Plan plan);

  /** Evaluates a frame once, so that it gives the same rows each time it is read. */
  Frame retain(Frame frame);

  /** Fails if the engine does not declare what the plan needs. */
  void requireSupport(Plan plan);
}
