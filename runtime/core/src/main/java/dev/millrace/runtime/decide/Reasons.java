package dev.millrace.runtime.decide;

import dev.millrace.api.WriteMode;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.DatasetState;
import java.util.Optional;

/** Why a transform that can go on from its {@code last} build is not current. */
record Reasons(Situation situation, Request request, Build last) {

  /** Why it has rows to add, even to an output that appends. */
  Optional<String> news() {
    return repetition(situation, request)
        .or(() -> situation.newsSince(last))
        .or(this::unfinished)
        .or(() -> volatility().filter(reason -> !situation.appends()));
  }

  /** Why even a transform that appends runs again on the same input. */
  static Optional<String> repetition(Situation situation, Request request) {
    if (request.force()) {
      return Optional.of("forced");
    }
    if (situation.transform().always()) {
      return Optional.of("it is marked always");
    }
    return situation.transform().fetches() ? Optional.of("it has no input") : Optional.empty();
  }

  Optional<String> unfinished() {
    return Optional.of("its last run did not finish")
        .filter(
            reason ->
                last.stage() == Build.Stage.RESUMABLE
                    || situation.datasets().stream().anyMatch(dataset -> dataset.open() != null));
  }

  /** Why the same input may give other rows, which is no reason to append it again. */
  private Optional<String> volatility() {
    return situation.alwaysRuns().or(() -> Optional.ofNullable(last.provenance().hiddenInput()));
  }

  /** Why it runs with nothing new to append. */
  Optional<String> staleness() {
    if (last.recipe().isKnown() && Recipes.changesChecks(last.recipe(), situation)) {
      return Optional.of("its checks changed");
    }
    for (DatasetState dataset : situation.datasets()) {
      boolean isOutput =
          situation.outputs().stream().anyMatch(output -> output.name().equals(dataset.name()));
      if (dataset.build() == null
          || situation.outputs().stream()
              .anyMatch(output -> output.name().equals(dataset.name()) && !output.isBuilt())) {
        return Optional.of(
            "'"
                + dataset.name()
                + (dataset.exists() ? "' has no build record" : "' has not been built"));
      }
      if ((isOutput || !last.accumulates()) && !dataset.isIntact()) {
        return Optional.of("'" + dataset.name() + "' was changed by someone else");
      }
      if (isOutput && !dataset.build().id().equals(last.id())) {
        return Optional.of("its outputs come from different builds");
      }
    }
    boolean overwrites =
        situation.outputs().stream().anyMatch(output -> output.mode() != WriteMode.APPEND)
            || situation.outputs().isEmpty();
    if (overwrites
        && !(situation.isIncremental() && last.accumulates())
        && (Recipes.changesCode(last, situation) || isRedeclared())) {
      return Optional.of("its code, parameters or options changed");
    }

    if (!situation.isIncremental()
        && !situation.outputs().stream().allMatch(Situation.Output::appends)
        && volatility().isPresent()) {
      return volatility();
    }
    return Optional.of(
            request.fullRefresh() && !situation.accumulates()
                ? "full refresh"
                : "its checks use the clock")
        .filter(
            reason ->
                situation.step().checksUseClock()
                    || (request.fullRefresh() && !situation.accumulates()));
  }

  private boolean isRedeclared() {
    return !last.recipe().key().equals(situation.step().buildKey())
        && ((last.recipe().semanticVersion() != null) != situation.isIncremental()
            || situation.outputs().stream()
                .anyMatch(
                    output ->
                        output.role().mode() != output.mode()
                            || !output
                                .role()
                                .partitionBy()
                                .equals(output.declared().partitionBy())));
  }
}
