package dev.millrace.engine.spark.translate;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.SparkPartitionID;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.HintInfo;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import scala.Option;

/**
 * Translates filters, closing two ways in which Spark would still run a {@link Guarded} part too
 * early.
 */
final class Filters {
  private static final JoinHint KEEP_IN_PLACE =
      new JoinHint(Option.apply(new HintInfo(Option.empty())), Option.empty());

  private Filters() {}

  static LogicalPlan translate(Term term, Rows input) {
    Expression condition = input.terms().condition(term);
    if (!condition.throwable()) {
      return new Filter(condition, input.plan());
    }
    // Generated code tests for null last, so a part that can fail repeats the tests before it.
    List<Expression> nullTests =
        new ArrayList<>(
            nullTestsIn(input.plan())
                .filter(test -> test.references().subsetOf(input.plan().outputSet()))
                .toList());
    List<Expression> parts = new ArrayList<>();
    for (Expression part : conjuncts(condition).toList()) {
      boolean exposed = part.throwable() && !nullTests.isEmpty();
      parts.add(exposed ? new Guarded(new And(all(nullTests), part), term.toString()) : part);
      if (isNullTest(part)) {
        nullTests.add(part);
      }
    }
    return new Filter(all(parts), pinned(input.plan()));
  }

  /**
   * Spark reorders a run of inner joins and sinks a filter into it, unless the top join has a hint.
   */
  private static LogicalPlan pinned(LogicalPlan plan) {
    if (plan instanceof Join join) {
      return new Join(join.left(), join.right(), join.joinType(), join.condition(), KEEP_IN_PLACE);
    }
    return plan instanceof Project || plan instanceof Filter
        ? plan.mapChildren(Filters::pinned)
        : plan;
  }

  /**
   * Spark moves a semi or anti join below an explode, with the computed columns that it uses, where
   * they would meet rows that the explode drops. It moves nothing past a condition that is not
   * deterministic.
   */
  static LogicalPlan fencedFromSemiJoin(LogicalPlan left, Expression condition) {
    boolean exposed =
        left.exists(Generate.class::isInstance)
            && (condition.throwable()
                || left.exists(node -> node.expressions().exists(Expression::throwable)));
    return exposed
        ? new Filter(
            new GreaterThanOrEqual(new SparkPartitionID(), Catalyst.literal(0, Type.INT)), left)
        : left;
  }

  private static Stream<Expression> nullTestsIn(LogicalPlan plan) {
    if (plan instanceof Filter filter) {
      return Stream.concat(
          nullTestsIn(filter.child()), conjuncts(filter.condition()).filter(Filters::isNullTest));
    }
    return plan instanceof Project project ? nullTestsIn(project.child()) : Stream.empty();
  }

  private static boolean isNullTest(Expression part) {
    return part instanceof IsNotNull && !part.throwable();
  }

  private static Stream<Expression> conjuncts(Expression condition) {
    return condition instanceof And and
        ? Stream.concat(conjuncts(and.left()), conjuncts(and.right()))
        : Stream.of(condition);
  }

  private static Expression all(List<Expression> parts) {
    return parts.stream().reduce(And::new).orElseThrow();
  }
}
