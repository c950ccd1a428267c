package dev.millrace.engine.spark.outline;

import static java.util.Objects.requireNonNull;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import dev.millrace.api.spi.MemorySource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Exists;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InSubquery;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.Deduplicate;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.Except;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Intersect;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import scala.collection.immutable.Seq;

/** Gives a portable plan the shape of an analyzed one, column for column and without types. */
public final class Outline {
  private final IdentityHashMap<LogicalPlan, Plan> outlines = new IdentityHashMap<>();
  private final Map<Long, Plan> commonTables = new HashMap<>();

  private Outline() {}

  public static Plan of(LogicalPlan plan) {
    Outline outline = new Outline();
    for (LogicalPlan node : UserNodes.bottomUp(plan)) {
      Plan shape = EvaluatedPlans.at(node).orElseGet(() -> outline.shape(node));
      outline.outlines.put(node, shape);
      if (node instanceof CTERelationDef table) {
        outline.commonTables.put(table.id(), shape);
      }
    }
    return outline.known(plan);
  }

  private Plan known(LogicalPlan node) {
    return requireNonNull(outlines.get(node));
  }

  private Plan shape(LogicalPlan node) {
    if (node instanceof WithCTE with) {
      return known(with.plan());
    }
    List<LogicalPlan> children = asJava(node.children());
    if (children.isEmpty()) {
      return leaf(node);
    }
    Plan first = withSubqueries(node, known(children.get(0)));
    if (node.nodeName().startsWith("Union")) {
      return new Plan.Union(children.stream().map(this::known).toList(), schema(node));
    }
    List<Attribute> columns = new ArrayList<>();
    children.forEach(child -> columns.addAll(asJava(child.output())));
    return children.size() == 1
        ? unary(node, first, new OutlineTerms(columns))
        : binary(node, first, known(children.get(1)), new OutlineTerms(columns));
  }

  private Plan leaf(LogicalPlan node) {
    if (node instanceof CTERelationRef reference && commonTables.containsKey(reference.cteId())) {
      return commonTables.get(reference.cteId());
    }
    if (!HiddenInputs.isLiteral(node)) {
      return new Plan.Held(node, schema(node));
    }
    boolean empty = node instanceof LocalRelation local && local.data().isEmpty();
    List<List<Object>> rows =
        empty ? List.of() : List.of(Collections.nCopies(node.output().size(), null));
    return new Plan.Scan(MemorySource.ofRows("values", schema(node), rows));
  }

  /** A subquery that a row needs a match in is a semi join. Any other keeps rows that have none. */
  private Plan withSubqueries(LogicalPlan node, Plan input) {
    Plan rows = input;
    for (LogicalPlan subquery : asJava(node.subqueries())) {
      boolean required = node instanceof Filter filter && requires(filter.condition(), subquery);
      rows =
          new Plan.Join(
              rows,
              known(subquery),
              required ? JoinType.SEMI : JoinType.ANTI,
              OutlineTerms.TRUE,
              rows.schema());
    }
    return rows;
  }

  private static boolean requires(Expression condition, LogicalPlan subquery) {
    if (condition instanceof And and) {
      return requires(and.left(), subquery) || requires(and.right(), subquery);
    }
    return (condition instanceof Exists exists && exists.plan().equals(subquery))
        || (condition instanceof InSubquery in && in.query().plan().equals(subquery));
  }

  private static Plan unary(LogicalPlan node, Plan input, OutlineTerms terms) {
    Schema schema = schema(node);
    if (node instanceof Project project) {
      return new Plan.Project(input, terms.terms(expressions(project.projectList())), schema);
    }
    if (node instanceof Filter filter) {
      return new Plan.Filter(input, terms.term(filter.condition()));
    }
    if (node instanceof Aggregate aggregate) {
      return aggregate(aggregate, input, terms);
    }
    if (node instanceof Window window) {
      List<WindowCall> calls =
          expressions(window.windowExpressions()).stream().map(terms::windowCall).toList();
      return new Plan.Window(
          input, terms.terms(asJava(window.partitionSpec())), List.of(), calls, schema);
    }
    if (node instanceof Deduplicate first && first.keys().size() < schema.size()) {
      return firstOfEach(input, terms.terms(asJava(first.keys())));
    }
    if (node instanceof Distinct || node instanceof Deduplicate) {
      return distinct(input);
    }
    return switch (node.nodeName()) {
      case "GlobalLimit", "Tail", "Offset" ->
          new Plan.Limit(input, 0, node.maxRows().contains(0L) ? 0 : Plan.Limit.ALL);
      case "MapGroups", "FlatMapGroupsWithState", "TransformWithState" -> summary(input, schema);
      default ->
          node.output().equals(node.children().head().output())
              ? input
              : new Plan.Project(input, terms.terms(asJava(node.output())), schema);
    };
  }

  private static Plan binary(LogicalPlan node, Plan left, Plan right, OutlineTerms terms) {
    Schema schema = schema(node);
    if (node instanceof Join join) {
      Term condition =
          join.condition().isEmpty() ? OutlineTerms.TRUE : terms.term(join.condition().get());
      return new Plan.Join(left, right, joinType(join.joinType().sql()), condition, schema);
    }
    if (node instanceof Except || node instanceof Intersect) {
      JoinType type = node instanceof Except ? JoinType.ANTI : JoinType.SEMI;
      return distinct(new Plan.Join(left, right, type, OutlineTerms.TRUE, schema));
    }
    Plan pairs =
        new Plan.Join(
            left,
            right,
            JoinType.LEFT,
            OutlineTerms.TRUE,
            left.schema().plus(right.schema().fields()));
    return node.nodeName().equals("CoGroup")
        ? summary(pairs, schema)
        : new Plan.Project(pairs, terms.terms(asJava(node.output())), schema);
  }

  private static JoinType joinType(String sql) {
    return switch (sql) {
      case "INNER", "CROSS" -> JoinType.INNER;
      case "RIGHT OUTER" -> JoinType.RIGHT;
      case "FULL OUTER" -> JoinType.FULL;
      case "LEFT SEMI" -> JoinType.SEMI;
      case "LEFT ANTI" -> JoinType.ANTI;
      default -> JoinType.LEFT;
    };
  }

  private static Plan aggregate(Aggregate node, Plan input, OutlineTerms terms) {
    List<Expression> results = expressions(node.aggregateExpressions());
    List<Expression> columns = new ArrayList<>(asJava(node.groupingExpressions()));
    List<Term> keys = terms.terms(columns);
    List<AggregateCall> calls = new ArrayList<>();
    for (Expression part : UserNodes.parts(results)) {
      if (part instanceof AggregateExpression call) {
        columns.add(call);
        calls.add(terms.call(call));
      }
    }
    Plan groups = new Plan.Aggregate(input, keys, calls, unnamed(columns.size()));
    return new Plan.Project(groups, new OutlineTerms(columns).terms(results), schema(node));
  }

  private static Plan distinct(Plan input) {
    return new Plan.Aggregate(
        input, OutlineTerms.firstColumns(input.schema().size()), List.of(), input.schema());
  }

  private static Plan firstOfEach(Plan input, List<Term> keys) {
    Schema ranked = input.schema().plus(unnamed(1).fields());
    Plan window =
        new Plan.Window(input, keys, List.of(), List.of(WindowCall.Ranking.ROW_NUMBER), ranked);
    return new Plan.Project(
        window, OutlineTerms.firstColumns(input.schema().size()), input.schema());
  }

  /** Rows that a function of the user's makes from groups of rows. */
  private static Plan summary(Plan input, Schema schema) {
    AggregateCall call = new AggregateCall(AggregateFunction.COUNT, List.of(), null, Type.NULL);
    return new Plan.Aggregate(input, List.of(), Collections.nCopies(schema.size(), call), schema);
  }

  private static List<Expression> expressions(Seq<?> named) {
    return asJava(named).stream().map(Expression.class::cast).toList();
  }

  private static Schema schema(LogicalPlan node) {
    return new Schema(
        asJava(node.output()).stream().map(column -> new Field(column.name(), Type.NULL)).toList());
  }

  private static Schema unnamed(int size) {
    return new Schema(
        IntStream.range(0, size).mapToObj(index -> new Field("c" + index, Type.NULL)).toList());
  }
}
