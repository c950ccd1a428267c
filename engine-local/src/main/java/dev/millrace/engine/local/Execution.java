package dev.millrace.engine.local;

import dev.millrace.api.optimize.Estimate;
import dev.millrace.api.optimize.KeyFilter;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.engine.local.flow.Cancellation;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.join.JoinContext;
import dev.millrace.engine.local.optimize.Preparation;
import dev.millrace.engine.local.spill.Holdings;
import dev.millrace.engine.local.table.TableSource;
import java.util.List;

/**
 * Turns one plan into a flow, on one thread. Operators that need all their input run as it goes, so
 * later decisions can rest on what they found.
 */
final class Execution implements JoinContext {
  private final Holdings holdings;
  private final Preparation preparation;

  Execution(Holdings holdings) {
    this.holdings = holdings;
    this.preparation =
        new Preparation(
            held -> TableSource.of(held.frame()),
            shared ->
                holdings
                    .share(shared.schema(), () -> flow(shared, List.of()))
                    .toSource("shared result"));
  }

  @Override
  public Flow start(Plan plan) {
    return flow(preparation.prepare(plan), List.of());
  }

  @Override
  public Estimate estimate(Plan plan) {
    return preparation.estimate(plan);
  }

  @Override
  public Holdings holdings() {
    return holdings;
  }

  @Override
  public Flow flow(Plan plan, List<KeyFilter> filters) {
    Cancellation.check();
    return plan.accept(new Operators(this, Terms.allColumns(plan.schema()), filters));
  }
}
