package dev.millrace.engine.spark.outline;

import dev.millrace.api.plan.Plan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import scala.jdk.javaapi.CollectionConverters;
import scala.jdk.javaapi.OptionConverters;

/**
 * Marks the frames that a transform is given, so that they are found again in what it gives back.
 * Spark copies a frame that is used twice, and keeps its tags.
 */
public final class EvaluatedPlans {
  private static final TreeNodeTag<Mark> TAG = new TreeNodeTag<>("millrace.plan");

  /** A tag can travel to executors with a subquery, and a plan cannot. */
  private static final class Mark implements Serializable {
    private final transient Plan plan;

    Mark(Plan plan) {
      this.plan = plan;
    }
  }

  private EvaluatedPlans() {}

  public static Dataset<Row> mark(Dataset<Row> frame, Plan plan) {
    LogicalPlan rows = frame.queryExecution().analyzed();
    ArrayList<NamedExpression> columns =
        new ArrayList<>(CollectionConverters.asJava(rows.output()));
    Project marked = new Project(CollectionConverters.asScala(columns).toList(), rows);
    marked.setTagValue(TAG, new Mark(plan));
    return org.apache.spark.sql.classic.Dataset.ofRows(
        frame.queryExecution().sparkSession(), marked);
  }

  /** The plan whose rows the node gives, if it is a marked one. */
  static Optional<Plan> at(LogicalPlan node) {
    return OptionConverters.toJava(node.getTagValue(TAG)).map(mark -> mark.plan);
  }
}
