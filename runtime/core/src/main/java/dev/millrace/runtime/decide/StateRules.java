package dev.millrace.runtime.decide;

import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.store.NamedStates;
import dev.millrace.runtime.store.Warehouse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps a cursor from starting afresh, or from moving past rows that nothing has stored.
 *
 * @param declared the names under which the project's transforms would keep their state
 */
public record StateRules(Warehouse warehouse, Set<String> declared, Request request) {
  public static final String MUST_STORE_ITS_ROWS =
      "it keeps state and passes on a result that it does not store, so a reader that failed would never get those rows. Give that result an @Output, and mark the transform and its readers @Incremental; its state carries over.";

  /**
   * The stop that a step's state calls for. {@code passesOnRows} says whether others read frames
   * that it does not store.
   */
  public Optional<Decision> stop(Step step, boolean passesOnRows) {
    if (!step.usesState()) {
      return Optional.empty();
    }
    if (passesOnRows && !SavedState.of(step, warehouse).values().isEmpty()) {
      return Optional.of(new Decision.Stop(MUST_STORE_ITS_ROWS, List.of()));
    }
    List<String> unclaimed = unclaimedBeside(step);
    boolean canClaim = unclaimed.size() == 1;
    if (unclaimed.isEmpty()
        || (step.isNamed() && (request.fullRefresh() || (request.keepRows() && canClaim)))) {
      return Optional.empty();
    }
    return Optional.of(
        Decision.Stop.offering(
            "it would start from no state, and the warehouse's _state folder has %s, which no transform claims. If it was renamed, %s."
                .formatted(
                    String.join(", ", unclaimed),
                    canClaim
                        ? "--keep-rows takes that state over"
                        : "rename its file to " + NamedStates.nameOf(step.pipeline(), step.name())),
            canClaim ? List.of(WayOn.KEEP_ROWS, WayOn.FULL_REFRESH) : List.of(WayOn.FULL_REFRESH),
            step,
            request));
  }

  /** The state that the step starts from, unless it rebuilds. */
  public SavedState startOf(Step step) {
    List<String> unclaimed =
        step.isNamed() && request.keepRows() ? unclaimedBeside(step) : List.of();
    return unclaimed.size() == 1
        ? new SavedState(warehouse.namedState(unclaimed.get(0)).orElseThrow(), unclaimed.get(0))
        : SavedState.of(step, warehouse);
  }

  /**
   * Only a transform with no dataset is known by its name, and so can lose its state to a rename.
   */
  private List<String> unclaimedBeside(Step step) {
    Set<String> stored =
        step.definition().datasets().isEmpty() ? warehouse.namedStates() : Set.of();
    return stored.contains(NamedStates.nameOf(step.pipeline(), step.name()))
        ? List.of()
        : stored.stream()
            .filter(name -> !declared.contains(name))
            .filter(name -> !warehouse.namedState(name).orElse(Map.of()).isEmpty())
            .toList();
  }
}
