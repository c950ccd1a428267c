package dev.millrace.engine.spark.translate;

import static dev.millrace.engine.spark.translate.Catalyst.alias;
import static dev.millrace.engine.spark.translate.Catalyst.cast;
import static dev.millrace.engine.spark.translate.Catalyst.none;
import static dev.millrace.engine.spark.translate.Catalyst.order;
import static dev.millrace.engine.spark.translate.Catalyst.seq;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.Estimate;
import dev.millrace.api.optimize.Estimator;
import dev.millrace.api.optimize.Optimizer;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.spark.value.SparkTypes;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Explode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.Cross$;
import org.apache.spark.sql.catalyst.plans.FullOuter$;
import org.apache.spark.sql.catalyst.plans.Inner$;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.LeftAnti$;
import org.apache.spark.sql.catalyst.plans.LeftOuter$;
import org.apache.spark.sql.catalyst.plans.LeftSemi$;
import org.apache.spark.sql.catalyst.plans.RightOuter$;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.Metadata;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Builds a whole plan as one resolved tree, which Spark then analyses once. */
public final class PlanTranslator {
  /** Spark's own frames say nothing of their rows until they are computed. */
  private static final Estimate UNKNOWN_SIZE = new Estimate(1e6, 1e6);

  private final Function<Plan, Dataset<Row>> leaves;
  private final IdentityHashMap<Plan, Dataset<Row>> opened = new IdentityHashMap<>();
  private @Nullable SparkSession session;

  private PlanTranslator(Function<Plan, Dataset<Row>> leaves) {
    this.leaves = leaves;
  }

  /**
   * The plan's rows, with exactly its column names and types, in the session of its first leaf.
   *
   * @param leaves gives each {@code Scan} and {@code Held} node with its schema's columns in order
   */
  public static Dataset<Row> translate(Plan plan, Function<Plan, Dataset<Row>> leaves) {
    PlanTranslator translator = new PlanTranslator(leaves);
    Rows rows = translator.rows(Optimizer.optimize(plan, new Estimator(PlanTranslator::estimate)));
    Schema schema = plan.schema();
    List<Expression> columns =
        IntStream.range(0, schema.size())
            .mapToObj(i -> cast(rows.columns().get(i), schema.type(i)))
            .toList();
    return org.apache.spark.sql.classic.Dataset.ofRows(
        requireNonNull(translator.session), rows.project(columns, schema.names()).plan());
  }

  private static Estimate estimate(Plan.Leaf leaf) {
    return leaf instanceof Plan.Scan scan ? Estimate.of(scan.source()) : UNKNOWN_SIZE;
  }

  private Rows rows(Plan plan) {
    return plan.accept(new Nodes());
  }

  private Rows leaf(Plan plan) {
    Dataset<Row> leaf = opened.computeIfAbsent(plan, leaves);
    if (session == null) {
      session = (SparkSession) leaf.sparkSession();
    }
    return Rows.of(leaf.queryExecution().commandExecuted()).renewed();
  }

  private final class Nodes implements Plan.Visitor<Rows> {
    @Override
    public Rows scan(Plan.Scan scan) {
      return leaf(scan);
    }

    @Override
    public Rows held(Plan.Held held) {
      return leaf(held);
    }

    @Override
    public Rows project(Plan.Project project) {
      Projections chain = new Projections(project);
      return chain.translate(rows(chain.input()));
    }

    @Override
    public Rows filter(Plan.Filter filter) {
      Rows input = rows(filter.input());
      return input.under(Filters.translate(filter.condition(), input));
    }

    @Override
    public Rows join(Plan.Join join) {
      return joined(join, rows(join.left()), rows(join.right()));
    }

    @Override
    public Rows aggregate(Plan.Aggregate aggregate) {
      return grouped(aggregate, rows(aggregate.input()));
    }

    @Override
    public Rows window(Plan.Window window) {
      return new Windows(window, rows(window.input())).translate();
    }

    @Override
    public Rows sort(Plan.Sort sort) {
      return sorted(sort, rows(sort.input()));
    }

    @Override
    public Rows limit(Plan.Limit limit) {
      Rows input = rows(limit.input());
      return input.under(Limits.translate(limit, input.plan()));
    }

    @Override
    public Rows union(Plan.Union union) {
      List<LogicalPlan> inputs = union.inputs().stream().map(input -> rows(input).plan()).toList();
      return Rows.of(inputs.size() == 1 ? inputs.get(0) : new Union(seq(inputs), false, false));
    }

    @Override
    public Rows explode(Plan.Explode explode) {
      return exploded(explode, rows(explode.input()));
    }
  }

  private static Rows joined(Plan.Join join, Rows left, Rows right) {
    Terms terms =
        new Terms(Stream.concat(left.columns().stream(), right.columns().stream()).toList());
    JoinType type =
        switch (join.type()) {
          case INNER -> Inner$.MODULE$;
          case LEFT -> LeftOuter$.MODULE$;
          case RIGHT -> RightOuter$.MODULE$;
          case FULL -> FullOuter$.MODULE$;
          case SEMI -> LeftSemi$.MODULE$;
          case ANTI -> LeftAnti$.MODULE$;
          case CROSS -> Cross$.MODULE$;
        };
    Expression condition = terms.condition(join.condition());
    boolean filters = type.equals(LeftSemi$.MODULE$) || type.equals(LeftAnti$.MODULE$);
    return Rows.of(
        new Join(
            filters ? Filters.fencedFromSemiJoin(left.plan(), condition) : left.plan(),
            right.plan(),
            type,
            Option.apply(condition),
            JoinHint.NONE()));
  }

  private static Rows grouped(Plan.Aggregate aggregate, Rows input) {
    Rows keyed = input.withKeys(input.terms().translate(aggregate.keys()));
    List<Attribute> keys = keyed.last(aggregate.keys().size());
    List<NamedExpression> results = new ArrayList<>(keys);
    for (AggregateCall call : aggregate.calls()) {
      Aggregates translated = Aggregates.of(call, input.terms());
      results.add(
          alias(
              translated.finish().apply(translated.aggregate()),
              aggregate.schema().field(results.size()).name()));
    }
    return Rows.of(new Aggregate(seq(keys), seq(results), keyed.plan(), Option.empty()));
  }

  private static Rows sorted(Plan.Sort sort, Rows input) {
    // Spark would read a whole-number literal as a column's position.
    List<SortOrder> keys =
        sort.keys().stream()
            .filter(key -> !(key.term() instanceof Term.Literal))
            .map(key -> order(input.terms().translate(key.term()), key))
            .toList();
    return keys.isEmpty()
        ? input
        : input.under(new Sort(seq(keys), true, input.plan(), Option.empty()));
  }

  private static Rows exploded(Plan.Explode explode, Rows input) {
    Field field = explode.schema().field(input.columns().size());
    Expression array = cast(input.terms().translate(explode.array()), explode.array().type());
    Attribute element =
        new AttributeReference(
            field.name(),
            SparkTypes.toSpark(field.type()),
            true,
            Metadata.empty(),
            NamedExpression.newExprId(),
            none());
    return Rows.of(
        new Generate(
            new Explode(array),
            none(),
            explode.outer(),
            Option.empty(),
            seq(List.of(element)),
            input.plan()));
  }
}
