package dev.millrace.runtime.run;

import dev.millrace.runtime.decide.Decider;
import dev.millrace.runtime.decide.Decision;
import dev.millrace.runtime.decide.Request;
import dev.millrace.runtime.decide.Situation;
import dev.millrace.runtime.decide.StateRules;
import dev.millrace.runtime.plan.Step;
import java.util.Optional;

/** Decides about the steps of one request. */
record Decisions(Topology topology, StateRules states, boolean preview) {

  /** For a step that goes by its datasets' build records. */
  Decision of(Step step, Situation situation) {
    return stop(step).orElseGet(() -> Decider.decide(situation, states.request()));
  }

  /**
   * For a backlog's further builds. What the run was asked for beyond the usual, the first has
   * done.
   */
  Decision ofLaterPiece(Situation situation) {
    return Decider.decide(
        situation,
        new Request(
            false,
            false,
            false,
            null,
            null,
            states.request().maintain(),
            states.request().command()));
  }

  /** For a step that keeps no record, and runs whenever it is asked to. */
  Decision ofUnrecorded(Step step, String reason) {
    boolean restarts = !preview && step.isNamed() && states.request().fullRefresh();
    return stop(step)
        .orElseGet(
            () ->
                Decision.Run.unrecorded(
                    restarts ? Decision.Scope.REBUILD : Decision.Scope.SNAPSHOT,
                    reason,
                    states.request()));
  }

  private Optional<Decision> stop(Step step) {
    return preview ? Optional.empty() : states.stop(step, topology.passesOnUnsafely(step));
  }
}
