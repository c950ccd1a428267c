package dev.millrace.engine.spark.translate;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Repartition;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import scala.Option;

/** Translates limits and offsets so that they see a sort's order on a cluster too. */
final class Limits {
  /** From here on Spark gives up its top-k sort. */
  private static final long MOST_ROWS = Integer.MAX_VALUE - 16;

  private Limits() {}

  static LogicalPlan translate(Plan.Limit limit, LogicalPlan input) {
    boolean bounded = limit.count() < MOST_ROWS - limit.offset();
    if (limit.offset() > MOST_ROWS || (!bounded && limit.count() < MOST_ROWS)) {
      throw new MillraceException(
          "Spark cannot skip and keep more than "
              + MOST_ROWS
              + " rows in all; filter on a key instead");
    }
    boolean topK =
        bounded
            && (input instanceof Sort
                || (input instanceof Project project && project.child() instanceof Sort));
    LogicalPlan plan = topK || (!bounded && limit.offset() == 0) ? input : gathered(input);
    if (limit.offset() > 0) {
      plan = new Offset(rows(limit.offset()), plan);
    }
    if (bounded) {
      plan = new GlobalLimit(rows(limit.count()), new LocalLimit(rows(limit.count()), plan));
    }
    return limit.offset() > 0 ? fenced(plan) : plan;
  }

  /** Spark would move later expressions below an offset, and compute them for the skipped rows. */
  private static LogicalPlan fenced(LogicalPlan plan) {
    return new Filter(new Guarded(Catalyst.literal(true, Type.BOOLEAN), "offset"), plan);
  }

  /** Other limits fetch the sorted partitions in any order, so the sort is done in a single one. */
  static LogicalPlan gathered(LogicalPlan plan) {
    if (plan instanceof Sort sort && sort.global()) {
      return new Sort(sort.order(), false, new Repartition(1, true, sort.child()), Option.empty());
    }
    if (plan instanceof Project || plan instanceof Filter) {
      return plan.mapChildren(Limits::gathered);
    }
    return plan;
  }

  private static Literal rows(long count) {
    return Catalyst.literal(Math.toIntExact(count), Type.INT);
  }
}
