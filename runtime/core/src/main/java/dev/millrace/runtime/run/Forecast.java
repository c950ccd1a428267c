package dev.millrace.runtime.run;

import dev.millrace.runtime.decide.WayOn;
import dev.millrace.runtime.plan.RunPlan;
import dev.millrace.runtime.plan.Step;
import java.util.List;

/** What a run would do now, and why. */
public record Forecast(RunPlan plan, List<Entry> entries) {
  /** What a run would do with one transform. */
  public enum Action {
    /** Nothing. */
    CURRENT,
    /** Read all of its inputs. */
    SNAPSHOT,
    /** Read what its inputs gained. */
    INCREMENTAL,
    /** Apply its inputs' changes to its stored rows. */
    MAINTAIN,
    /** Decide once a transform before it has run. */
    AFTER_UPSTREAM,
    /** Fail rather than lose or double rows. */
    STOP
  }

  /** One step of the plan, with the warnings that a run would give and the ways on from a stop. */
  public record Entry(
      Step step, Action action, String reason, List<String> warnings, List<WayOn> waysOn) {
    Entry(Step step, Action action, String reason) {
      this(step, action, reason, List.of(), List.of());
    }
  }
}
