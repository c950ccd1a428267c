package dev.millrace.engine.spark.translate;

import java.util.IdentityHashMap;
import java.util.function.UnaryOperator;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SQLExecution;
import scala.collection.immutable.Seq;

/**
 * Ends a Spark plan where it would grow too deep for the stack, or repeat too much, and starts
 * another on its rows.
 */
final class Stages {
  /**
   * Counts two for a node, and the levels of a projection's expressions, which Spark nests in one
   * another.
   */
  private static final int GREATEST_DEPTH = 160;

  private final SparkSession session;
  private final UnaryOperator<Dataset<Row>> checkpoint;
  private final IdentityHashMap<LogicalPlan, Integer> depths = new IdentityHashMap<>();

  Stages(SparkSession session, UnaryOperator<Dataset<Row>> checkpoint) {
    this.session = session;
    this.checkpoint = checkpoint;
  }

  /** The same rows from a plan that is not deep. They stream from one stage to the next. */
  Rows shallow(Rows rows) {
    if (depth(rows.plan()) <= GREATEST_DEPTH) {
      return rows;
    }
    return Rows.of(withoutPlan(frame(rows)).queryExecution().commandExecuted());
  }

  /**
   * The rows, computed now and kept. They get no more partitions than a shuffle gives, since each
   * union of them with themselves doubles that number.
   */
  Dataset<Row> kept(Rows rows) {
    int partitions =
        Math.max(
            session.sessionState().conf().numShufflePartitions(),
            session.sparkContext().defaultParallelism());
    return withoutPlan(checkpoint.apply(frame(rows).coalesce(partitions)));
  }

  /** A later limit cannot see a sort in an earlier stage, so sorted rows go on in one partition. */
  private Dataset<Row> frame(Rows rows) {
    return org.apache.spark.sql.classic.Dataset.ofRows(session, Limits.gathered(rows.plan()));
  }

  /** Leaves Spark's estimates and constraints behind too, which would grow from stage to stage. */
  private Dataset<Row> withoutPlan(Dataset<Row> frame) {
    RDD<InternalRow> rows =
        SQLExecution.withSQLConfPropagated(session, () -> frame.queryExecution().toRdd());
    return session.internalCreateDataFrame(rows, frame.schema(), false);
  }

  private int depth(LogicalPlan plan) {
    Integer depth = depths.get(plan);
    if (depth == null) {
      depth = 2 + Catalyst.list(plan.children()).stream().mapToInt(this::depth).max().orElse(0);
      if (plan instanceof Project) {
        depth += Math.max(0, height(plan.expressions()) - 2);
      }
      depths.put(plan, depth);
    }
    return depth;
  }

  private static int height(Seq<Expression> expressions) {
    int height = 0;
    for (Expression expression : Catalyst.list(expressions)) {
      height = Math.max(height, 1 + height(expression.children()));
    }
    return height;
  }
}
