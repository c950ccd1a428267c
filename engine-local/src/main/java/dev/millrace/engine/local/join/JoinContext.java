package dev.millrace.engine.local.join;

import dev.millrace.api.optimize.Estimate;
import dev.millrace.api.optimize.KeyFilter;
import dev.millrace.api.plan.Plan;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.spill.Holdings;
import java.util.List;

/** What joins and other operators need of the execution that they are part of. */
public interface JoinContext {
  /** Starts evaluating an input, which may drop the rows that fail the filters. */
  Flow flow(Plan plan, List<KeyFilter> filters);

  Estimate estimate(Plan plan);

  /** Starts evaluating a plan that has not been prepared. */
  Flow start(Plan plan);

  Holdings holdings();

  default Workers workers() {
    return holdings().workers();
  }
}
