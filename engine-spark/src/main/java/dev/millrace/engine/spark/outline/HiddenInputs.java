package dev.millrace.engine.spark.outline;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.CurrentDate;
import org.apache.spark.sql.catalyst.expressions.CurrentTime;
import org.apache.spark.sql.catalyst.expressions.CurrentTimestampLike;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LocalTimestamp;
import org.apache.spark.sql.catalyst.expressions.Nondeterministic;
import org.apache.spark.sql.catalyst.expressions.Rand;
import org.apache.spark.sql.catalyst.expressions.Randn;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Range;
import org.apache.spark.sql.catalyst.plans.logical.UnionLoopRef;
import org.apache.spark.sql.execution.ExternalRDD;
import org.apache.spark.sql.execution.LogicalRDD;

/** Finds what an analyzed plan reads beside the frames that its transform was given. */
public final class HiddenInputs {
  private HiddenInputs() {}

  /** No reason names a path or a URL, which may hold a secret. */
  public static Optional<String> of(LogicalPlan plan) {
    return UserNodes.bottomUp(plan).stream()
        .filter(node -> EvaluatedPlans.at(node).isEmpty())
        .flatMap(node -> inNode(node).stream())
        .findFirst();
  }

  /** Whether the leaf's rows are written in the plan itself. */
  static boolean isLiteral(LogicalPlan leaf) {
    return leaf instanceof LocalRelation || leaf instanceof OneRowRelation || leaf instanceof Range;
  }

  private static Optional<String> inNode(LogicalPlan node) {
    if (node instanceof LogicalRDD || node instanceof ExternalRDD<?>) {
      return Optional.of("it reads an RDD or a checkpoint, whose source cannot be seen");
    }
    if (node.children().isEmpty()
        && !(isLiteral(node) || node instanceof CTERelationRef || node instanceof UnionLoopRef)) {
      return Optional.of("it reads a table, a file or a database that is not one of its inputs");
    }
    return UserNodes.parts(asJava(node.expressions())).stream()
        .flatMap(part -> inExpression(part).stream())
        .findFirst();
  }

  private static Optional<String> inExpression(Expression part) {
    if (part instanceof CurrentTimestampLike
        || part instanceof CurrentDate
        || part instanceof CurrentTime
        || part instanceof LocalTimestamp) {
      return Optional.of("it reads the clock");
    }
    boolean seeded =
        (part instanceof Rand rand && !rand.hideSeed())
            || (part instanceof Randn randn && !randn.hideSeed());
    boolean varies =
        part instanceof Nondeterministic
            || (part instanceof UserDefinedExpression
                && !part.deterministic()
                && asJava(part.children()).stream().allMatch(Expression::deterministic));
    return varies && !seeded
        ? Optional.of("it uses " + part.prettyName() + "(), which differs from run to run")
        : Optional.empty();
  }
}
