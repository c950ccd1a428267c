package dev.millrace.engine.spark.translate;

import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Repartition;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Window;

/** Spares a plan its shuffles: Spark adds none where it sees that all rows are in one partition. */
final class OneTask {
  private OneTask() {}

  static LogicalPlan of(LogicalPlan plan) {
    boolean wouldShuffle =
        plan instanceof Join
            || plan instanceof Aggregate
            || plan instanceof Window
            || plan instanceof Sort;
    return plan.mapChildren(
        child -> wouldShuffle ? new Repartition(1, false, of(child)) : of(child));
  }
}
