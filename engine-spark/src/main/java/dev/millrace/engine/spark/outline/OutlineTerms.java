package dev.millrace.engine.spark.outline;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.RankLike;
import org.apache.spark.sql.catalyst.expressions.RowNumber;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;

/**
 * Spark's expressions as terms that keep which columns they read and how they treat nulls.
 *
 * @param columns what each column of the input holds
 */
record OutlineTerms(List<? extends Expression> columns) {
  static final Term TRUE = new Term.Literal(true, Type.BOOLEAN);

  private static final Map<String, ScalarFunction> LOGIC =
      Map.of(
          "and", ScalarFunction.AND,
          "or", ScalarFunction.OR,
          "not", ScalarFunction.NOT,
          "isnull", ScalarFunction.IS_NULL,
          "isnotnull", ScalarFunction.IS_NOT_NULL,
          "in", ScalarFunction.IN,
          "coalesce", ScalarFunction.COALESCE);

  /** These give null for a null, although Spark does not mark them so. */
  private static final Set<String> KEEP_NULLS =
      Set.of("between", "concat", "explode", "posexplode");

  static Term column(int index) {
    return new Term.Column(index, "c" + index, Type.NULL);
  }

  static List<Term> firstColumns(int count) {
    return IntStream.range(0, count).mapToObj(OutlineTerms::column).toList();
  }

  List<Term> terms(List<? extends Expression> expressions) {
    return expressions.stream().map(this::term).toList();
  }

  Term term(Expression expression) {
    for (int index = 0; index < columns.size(); index++) {
      if (isSame(columns.get(index), expression)) {
        return column(index);
      }
    }
    if (expression instanceof Alias alias) {
      return term(alias.child());
    }
    if (expression instanceof Literal literal) {
      return Boolean.TRUE.equals(literal.value()) ? TRUE : new Term.Literal(null, Type.NULL);
    }
    // A column that the node makes by itself may rest on any of its input's.
    List<Term> arguments =
        expression instanceof Attribute
            ? firstColumns(columns.size())
            : terms(asJava(expression.children()));
    String name = expression.prettyName();
    if ((expression.nullIntolerant() && !LOGIC.containsKey(name)) || KEEP_NULLS.contains(name)) {
      return new Term.Lambda(name, values -> null, arguments, Type.NULL);
    }
    return new Term.Call(LOGIC.getOrDefault(name, ScalarFunction.CASE), arguments, Type.NULL);
  }

  private static boolean isSame(Expression column, Expression expression) {
    return column instanceof Attribute known
        ? expression instanceof Attribute used && used.exprId().equals(known.exprId())
        : column.equals(expression) || column.semanticEquals(expression);
  }

  /** Only the aggregates that choose a group's last row are told apart. */
  AggregateCall call(AggregateExpression aggregate) {
    AggregateFunction function =
        switch (aggregate.aggregateFunction().prettyName()) {
          case "max" -> AggregateFunction.MAX;
          case "max_by" -> AggregateFunction.MAX_BY;
          default -> AggregateFunction.SUM;
        };
    return new AggregateCall(
        function,
        terms(asJava(aggregate.aggregateFunction().children())),
        aggregate.filter().isEmpty() ? null : term(aggregate.filter().get()),
        Type.NULL);
  }

  WindowCall windowCall(Expression column) {
    Expression function =
        column instanceof Alias alias && alias.child() instanceof WindowExpression window
            ? window.windowFunction()
            : column;
    if (function instanceof RowNumber || function instanceof RankLike) {
      return WindowCall.Ranking.RANK;
    }
    return function instanceof AggregateExpression aggregate
        ? new WindowCall.Framed(call(aggregate), WindowCall.Unit.ROWS, 0, 0)
        : new WindowCall.Shift(term(function), 1, new Term.Literal(null, Type.NULL));
  }
}
