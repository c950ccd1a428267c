package dev.millrace.api.frame;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.plan.Plan;
import java.time.Instant;

/** Runs the plan behind a frame's actions, such as {@code count()}. */
@FunctionalInterface
public interface Evaluator {
  BatchReader rows(Plan plan);

  /** What {@code currentTimestamp()} gives in a frame that is opened with this evaluator. */
  default Instant now() {
    return Instant.now();
  }

  /** This evaluator with its clock fixed. */
  default Evaluator at(Instant fixed) {
    return new Evaluator() {
      @Override
      public BatchReader rows(Plan plan) {
        return Evaluator.this.rows(plan);
      }

      @Override
      public Instant now() {
        return fixed;
      }
    };
  }
}
