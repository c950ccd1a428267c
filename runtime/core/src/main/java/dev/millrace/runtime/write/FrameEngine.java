package dev.millrace.runtime.write;

import dev.millrace.api.frame.Frame;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import java.util.function.Supplier;

/** The engine of the transform that is being written. */
public interface FrameEngine {
  /** Opens the engine if it is not open yet. */
  Engine<?> engine();

  Frame frame(String label, Plan plan);

  /** Evaluates a frame once, so that it gives the same rows each time it is read. */
  default Frame retain(Frame frame) {
    return frame("rows", engine().retain(frame.plan()));
  }

  /** Fails if the engine does not declare what the plan needs. */
  default void requireSupport(Plan plan) {}

  /** An engine that evaluates any plan, and is opened only if it has to. */
  static FrameEngine of(Supplier<Engine<?>> engine) {
    return new FrameEngine() {
      @Override
      public Engine<?> engine() {
        return engine.get();
      }

      @Override
      public Frame frame(String label, Plan plan) {
        return Frame.of(label, plan, each -> engine.get().rows(each));
      }
    };
  }
}
