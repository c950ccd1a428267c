package dev.millrace.engine.spark.translate;

import static dev.millrace.engine.spark.translate.Catalyst.alias;
import static dev.millrace.engine.spark.translate.Catalyst.cast;
import static dev.millrace.engine.spark.translate.Catalyst.none;
import static dev.millrace.engine.spark.translate.Catalyst.order;
import static dev.millrace.engine.spark.translate.Catalyst.seq;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.Sharing;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.spark.value.SparkTypes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Attribute;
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
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Builds a whole plan as one resolved tree, which Spark then analyses once. */
public final class PlanTranslator {
  /** The copies of joins and unions within a shared part at which it is computed once instead. */
  private static final int MOST_REPEATED = 8;

  private final Function<Plan, Dataset<Row>> leaves;
  private final IdentityHashMap<Plan, Dataset<Row>> opened = new IdentityHashMap<>();
  private final Stages stages;

  private PlanTranslator(Function<Plan, Dataset<Row>> leaves, Stages stages) {
    this.leaves = leaves;
    this.stages = stages;
  }

  /**
   * The plan's rows, with exactly its column names and types.
   *
   * @param leaves gives each {@code Scan} and {@code Held} node with its schema's columns in order
   * @param checkpoint computes rows and keeps them
   * @param inOneTask whether the rows are so few that no node should shuffle them
   */
  public static Dataset<Row> translate(
      Plan plan,
      SparkSession session,
      Function<Plan, Dataset<Row>> leaves,
      UnaryOperator<Dataset<Row>> checkpoint,
      boolean inOneTask) {
    PlanTranslator translator = new PlanTranslator(leaves, new Stages(session, checkpoint));
    Plan shallow = plan.rewrite(UnscaledTerms::inlined).rewrite(DeepTerms::split);
    Rows rows = translator.rows(Sharing.replaceShared(shallow, translator::keptIfRepetitive));
    Schema schema = plan.schema();
    List<Expression> columns =
        IntStream.range(0, schema.size())
            .mapToObj(i -> cast(rows.columns().get(i), schema.type(i)))
            .toList();
    LogicalPlan whole = rows.project(columns, schema.names()).plan();
    return org.apache.spark.sql.classic.Dataset.ofRows(
        session, inOneTask ? OneTask.of(whole) : whole);
  }

  /**
   * Spark's plan has a copy of a shared part for each reader, so sharing within sharing doubles it
   * each time.
   */
  private Plan keptIfRepetitive(Plan shared) {
    IdentityHashMap<Plan, Long> sizes = new IdentityHashMap<>();
    for (Plan node : shared.nodes()) {
      sizes.put(
          node,
          (node.inputs().size() > 1 ? 1 : 0)
              + node.inputs().stream().mapToLong(input -> requireNonNull(sizes.get(input))).sum());
    }
    long distinct = sizes.keySet().stream().filter(node -> node.inputs().size() > 1).count();
    if (requireNonNull(sizes.get(shared)) - distinct < MOST_REPEATED) {
      return shared;
    }
    Plan held = new Plan.Held(shared, shared.schema());
    opened.put(held, stages.kept(rows(shared)));
    return held;
  }

  /** Goes up a chain of nodes with one input in a loop, as it may be thousands long. */
  private Rows rows(Plan plan) {
    Deque<Plan> chain = new ArrayDeque<>(List.of(plan));
    while (chain.element() instanceof Plan.Unary unary) {
      chain.push(
          unary instanceof Plan.Project project ? new Projections(project).input() : unary.input());
    }
    Rows rows = null;
    for (Plan node : chain) {
      rows = node.accept(new Nodes(rows));
      rows = node instanceof Plan.Leaf ? rows : stages.shallow(rows);
    }
    return requireNonNull(rows);
  }

  private Rows leaf(Plan plan) {
    return Rows.of(opened.computeIfAbsent(plan, leaves).queryExecution().commandExecuted())
        .renewed();
  }

  private final class Nodes implements Plan.Visitor<Rows> {
    private final @Nullable Rows below;

    Nodes(@Nullable Rows below) {
      this.below = below;
    }

    private Rows input() {
      return requireNonNull(below);
    }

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
      return new Projections(project).translate(input(), stages);
    }

    @Override
    public Rows filter(Plan.Filter filter) {
      return input().under(Filters.translate(filter.condition(), input()));
    }

    @Override
    public Rows join(Plan.Join join) {
      return joined(join, rows(join.left()), rows(join.right()));
    }

    @Override
    public Rows aggregate(Plan.Aggregate aggregate) {
      return grouped(aggregate, input());
    }

    @Override
    public Rows window(Plan.Window window) {
      return new Windows(window, input()).translate();
    }

    @Override
    public Rows sort(Plan.Sort sort) {
      return sorted(sort, input());
    }

    @Override
    public Rows limit(Plan.Limit limit) {
      return input().under(Limits.translate(limit, input().plan()));
    }

    @Override
    public Rows union(Plan.Union union) {
      List<LogicalPlan> inputs = union.inputs().stream().map(input -> rows(input).plan()).toList();
      return Rows.of(inputs.size() == 1 ? inputs.get(0) : new Union(seq(inputs), false, false));
    }

    @Override
    public Rows explode(Plan.Explode explode) {
      return exploded(explode, input());
    }
  }

  private static Rows joined(Plan.Join join, Rows left, Rows right) {
    TermTranslator terms =
        new TermTranslator(
            Stream.concat(left.columns().stream(), right.columns().stream()).toList());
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
    Expression condition = terms.condition(WideKeys.packed(join));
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
      Aggregates translated = Aggregates.ofGroup(call, input.terms());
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
    Attribute element = Catalyst.attribute(field.name(), SparkTypes.toSpark(field.type()), true);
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
