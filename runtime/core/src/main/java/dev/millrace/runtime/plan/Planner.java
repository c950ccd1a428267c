package dev.millrace.runtime.plan;

import java.util.function.Predicate;

/**
 * Checks pipelines without opening an engine. Planning has two phases, so that a run with nothing
 * to do reads no schema.
 */
@SuppressWarnings("DoNotCallSuggester")
public final class Planner {
  private Planner() {}

  /**
   * Resolves names, engines, parameters and order. Problems are collected in the graph, not thrown.
   */
  public static Graph resolve(PlanRequest request) {
    throw new UnsupportedOperationException();
  }

  /**
   * Works out the schemas of the steps that {@code wanted} accepts, by calling portable transforms
   * on empty frames.
   *
   * @throws PlanningException with the graph's problems and those found here, if there are any
   */
  public static RunPlan check(Graph graph, Predicate<Step> wanted) {
    throw new UnsupportedOperationException();
  }
}
