package dev.millrace.runtime.run;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.decide.Decider;
import dev.millrace.runtime.decide.Decision;
import dev.millrace.runtime.decide.Situation;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.LooseState;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Decides about a step among the readers of its results. A full refresh must empty a cursor and the
 * datasets that it has filled together, or leave them all.
 */
record Decisions(Topology topology, Pins pins, RunFlags options, boolean preview) {
  /** For a step that goes by its datasets' build records. */
  Decision of(Step step, Situation situation) {
    return unlessOutOfStep(step, Decider.decide(situation, options.force(), isRefreshed(step)));
  }

  /** For a step that keeps no record, and runs whenever it is asked to. */
  Decision ofUnrecorded(Step step, String reason) {
    boolean restarts = isRefreshed(step) && topology.isOnDemand(step);
    return unlessOutOfStep(
        step, Decision.Run.of(restarts ? Decision.Scope.REBUILD : Decision.Scope.SNAPSHOT, reason));
  }

  private boolean isRefreshed(Step step) {
    return options.fullRefresh() && topology.canBeRefreshed(step);
  }

  private Decision unlessOutOfStep(Step step, Decision decision) {
    if (!preview && !isRefreshed(step) && topology.onlyPassesOn(step)) {
      Optional<String> cleared =
          pins.warehouse().looseState(step.pipeline(), step.name()).map(LooseState::clearedReader);
      if (cleared.isPresent()) {
        return new Decision.Stop(
            "a full refresh did not finish after it had begun to clear the rows of %s, which it would not fetch again from its state. Run with --full-refresh again, and select all its readers."
                .formatted(cleared.get()));
      }
    }
    if (!options.fullRefresh()
        || topology.readers(step).isEmpty()
        || pins.warehouse().savedState(step.pipeline(), step.definition()).isEmpty()) {
      return decision;
    }
    Optional<String> problem =
        decision instanceof Decision.Run run && run.scope() == Decision.Scope.REBUILD
            ? filledBy(step, this::keepsLog)
                .map(
                    "a full refresh would empty its state, and so append the same rows to '%s' again. Run without --full-refresh, or delete that dataset's folder first."
                        ::formatted)
            : filledBy(step, reader -> Topology.accumulates(reader) && !keepsLog(reader))
                .map(
                    "a full refresh would clear '%s', whose rows it would not fetch again: its state stays for a transform that appends, stores nothing or is left out of the run. Run without --full-refresh, select all its readers, or give that dataset a transform of its own to fetch from."
                        ::formatted);
    return problem.<Decision>map(Decision.Stop::new).orElse(decision);
  }

  /** An output in which a reader of this kind has stored the step's rows. */
  private Optional<DatasetName> filledBy(Step step, Predicate<Step> kind) {
    return topology.reach(step, topology::readers).stream()
        .filter(kind)
        .flatMap(this::outputs)
        .filter(DatasetState::exists)
        .map(DatasetState::name)
        .findFirst();
  }

  private boolean keepsLog(Step reader) {
    return Topology.mayKeepLog(reader)
        && outputs(reader)
            .flatMap(output -> Stream.ofNullable(output.build()))
            .anyMatch(Build::appended);
  }

  private Stream<DatasetState> outputs(Step step) {
    return Topology.stores(step).map(store -> pins.state(store.dataset()));
  }
}
