package dev.millrace.engine.spark.translate;

import static dev.millrace.engine.spark.translate.Catalyst.ANSI;
import static dev.millrace.engine.spark.translate.Catalyst.cast;
import static dev.millrace.engine.spark.translate.Catalyst.literal;
import static dev.millrace.engine.spark.translate.Catalyst.seq;
import static dev.millrace.engine.spark.translate.Catalyst.struct;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.spark.value.SparkTypes;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.ArrayDistinct;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.SortArray;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectList;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectSet;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.Mode;
import org.apache.spark.sql.catalyst.expressions.aggregate.Percentile;
import org.apache.spark.sql.catalyst.expressions.aggregate.StddevPop;
import org.apache.spark.sql.catalyst.expressions.aggregate.StddevSamp;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.expressions.aggregate.VariancePop;
import org.apache.spark.sql.catalyst.expressions.aggregate.VarianceSamp;
import org.apache.spark.sql.types.DecimalType;
import scala.Option;

/** An aggregate as one of Spark's, and what is then done to its result. */
record Aggregates(Expression aggregate, UnaryOperator<Expression> finish) {
  /** Spark averages narrower decimals as doubles, which can round the last digit wrongly. */
  private static final int EXACT_AVERAGE_DIGITS = 12;

  /** For a group, whose totals of decimals have a faster form. */
  static Aggregates ofGroup(AggregateCall call, TermTranslator terms) {
    if (!UnscaledTerms.canTotal(call)) {
      return of(call, terms);
    }
    Term value = call.arguments().get(0);
    DecimalTotal.Kind kind =
        new DecimalTotal.Kind(
            call.function() == dev.millrace.api.plan.AggregateFunction.AVG,
            (DecimalType) SparkTypes.toSpark(call.type()));
    return new Aggregates(
        new DecimalTotal(
                cast(terms.translate(value), value.type()),
                new UnscaledTerms(terms).translate(value),
                kind,
                call.toString())
            .toAggregateExpression(false, filter(call, terms)),
        UnaryOperator.identity());
  }

  private static Option<Expression> filter(AggregateCall call, TermTranslator terms) {
    return call.filter() == null ? Option.empty() : Option.apply(terms.translate(call.filter()));
  }

  static Aggregates of(AggregateCall call, TermTranslator terms) {
    List<Expression> arguments =
        call.arguments().isEmpty()
            ? List.of(literal(1, Type.INT))
            : terms.translate(call.arguments());

    boolean distinct = call.function() == dev.millrace.api.plan.AggregateFunction.COUNT_DISTINCT;
    return new Aggregates(
        function(call, arguments).toAggregateExpression(distinct, filter(call, terms)),
        result -> finish(call, result));
  }

  private static AggregateFunction function(AggregateCall call, List<Expression> arguments) {
    Expression value = arguments.get(0);
    return switch (call.function()) {
      case COUNT, COUNT_DISTINCT -> new Count(seq(arguments));
      case SUM ->
          mayOverflow(call.type()) ? new GuardedSum(value, call.toString()) : new Sum(value, ANSI);
      case AVG -> new Average(widened(value, call.arguments().get(0).type()), EvalMode.ANSI());
      case MIN -> new Min(value);
      case MAX -> new Max(value);
      case STDDEV_SAMP -> new StddevSamp(value, true);
      case STDDEV_POP -> new StddevPop(value, true);
      case VAR_SAMP -> new VarianceSamp(value, true);
      case VAR_POP -> new VariancePop(value, true);
      case PERCENTILE -> new Percentile(value, arguments.get(1));
      case MIN_BY -> new Min(ranked(value, arguments.get(1)));
      case MAX_BY -> new Max(ranked(value, arguments.get(1)));
      case COLLECT_LIST -> new CollectList(value);
      case COLLECT_SET -> new CollectSet(value);
      // Adding zero makes -0.0 and 0.0 one value.
      case MODE ->
          new Mode(
              call.type().kind().isFloating()
                  ? new Add(value, cast(literal(0, Type.INT), call.type()), ANSI)
                  : value,
              true);
      case CORR -> new Correlation(value, arguments.get(1), call.toString());
      case LISTAGG -> new CollectList(JoinedValues.entry(call, arguments));
    };
  }

  private static Expression finish(AggregateCall call, Expression result) {
    return switch (call.function()) {
      case AVG -> cast(result, call.type());
      case MIN_BY, MAX_BY -> new GetStructField(result, 1, Option.empty());
      case COLLECT_LIST -> new SortArray(result);
      case LISTAGG -> JoinedValues.join(call, result);
      // Spark's set tells NaNs apart, and bytes inside structs.
      case COLLECT_SET -> new SortArray(new ArrayDistinct(result));
      default -> result;
    };
  }

  /** Spark's own min_by and max_by break ties by the order in which rows happen to come. */
  private static Expression ranked(Expression value, Expression order) {
    Expression pair = struct(List.of("order", "value"), List.of(order, value));
    return new If(new IsNull(order), new Literal(null, pair.dataType()), pair);
  }

  private static boolean mayOverflow(Type sum) {
    return sum.equals(Type.LONG)
        || (sum instanceof Type.Decimal decimal
            && decimal.precision() == Type.Decimal.MAX_PRECISION);
  }

  private static Expression widened(Expression value, Type type) {
    return type instanceof Type.Decimal decimal && decimal.precision() < EXACT_AVERAGE_DIGITS
        ? cast(value, Type.decimal(EXACT_AVERAGE_DIGITS, decimal.scale()))
        : value;
  }
}
