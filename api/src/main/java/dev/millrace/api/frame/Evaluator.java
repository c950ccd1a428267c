package dev.millrace.api.frame;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.plan.Plan;

/** Runs the plan behind a frame's actions, such as {@code count()}. */
@FunctionalInterface
public interface Evaluator {
  BatchReader rows(Plan plan);
}
