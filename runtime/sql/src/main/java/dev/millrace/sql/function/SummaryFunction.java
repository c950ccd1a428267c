package dev.millrace.sql.function;

import static dev.millrace.api.frame.Functions.when;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Expressions;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.plan.Term;
import java.math.BigDecimal;
import java.util.List;

/** Aggregates. As they skip nulls, {@code FILTER} and {@code DISTINCT} turn values into nulls. */
enum SummaryFunction implements SqlFunction {
  COUNT,
  COUNT_IF,
  ANY_VALUE,
  SUM,
  AVG,
  MEAN,
  MIN,
  MAX,
  STDDEV,
  STD,
  STDDEV_SAMP,
  STDDEV_POP,
  VARIANCE,
  VAR_SAMP,
  VAR_POP,
  MEDIAN,
  PERCENTILE,
  PERCENTILE_CONT,
  MIN_BY,
  MAX_BY,
  COLLECT_LIST,
  ARRAY_AGG,
  COLLECT_SET,
  BOOL_AND,
  EVERY,
  BOOL_OR,
  ANY,
  SOME,
  LISTAGG,
  STRING_AGG,
  MODE,
  CORR;

  @Override
  public Kind kind() {
    return Kind.AGGREGATE;
  }

  @Override
  public Expr apply(Call call) {
    return switch (this) {
      case COUNT -> count(call);
      case BOOL_AND, EVERY -> Functions.boolAnd(anyOfEach(call, 0));
      case BOOL_OR, ANY, SOME -> Functions.boolOr(anyOfEach(call, 0));
      case LISTAGG, STRING_AGG ->
          Functions.listagg(
              TextFunction.notBinary(value(call)),
              call.size() > 1 ? call.text(1) : "",
              call.order().stream()
                  .map(order -> order.sorting(call.filtered(order.key())))
                  .toArray(Expr[]::new));
      case ANY_VALUE -> anyValue(call);
      case MODE -> Functions.mode(value(call));
      case CORR ->
          Functions.corr(
              call.counted(call.get(0), List.of(call.get(0), call.get(1))),
              call.filtered(call.get(1)));
      case COUNT_IF -> Functions.countIf(value(call));
      case SUM -> Functions.sum(value(call));
      case AVG, MEAN -> Functions.avg(value(call));
      case MIN -> Functions.min(anyOfEach(call, 0));
      case MAX -> Functions.max(anyOfEach(call, 0));
      case STDDEV, STD, STDDEV_SAMP -> Functions.stddev(value(call));
      case STDDEV_POP -> Functions.stddevPop(value(call));
      case VARIANCE, VAR_SAMP -> Functions.variance(value(call));
      case VAR_POP -> Functions.varPop(value(call));
      case MEDIAN -> Functions.median(value(call));
      case PERCENTILE ->
          Functions.percentile(value(call), call.constant(1, Number.class).doubleValue());
      case PERCENTILE_CONT -> continuousPercentile(call);
      case MIN_BY -> Functions.minBy(anyOfEach(call, 0), anyOfEach(call, 1));
      case MAX_BY -> Functions.maxBy(anyOfEach(call, 0), anyOfEach(call, 1));
      case COLLECT_LIST, ARRAY_AGG ->
          call.has(Call.Clause.DISTINCT)
              ? Functions.collectSet(anyOfEach(call, 0))
              : Functions.collectList(value(call));
      case COLLECT_SET -> Functions.collectSet(anyOfEach(call, 0));
    };
  }

  private static Expr value(Call call) {
    return call.counted(call.get(0), List.of(call.get(0)));
  }

  /** An argument of a function whose result is the same with and without repeated values. */
  private static Expr anyOfEach(Call call, int index) {
    var unused = call.has(Call.Clause.DISTINCT);
    return call.filtered(call.get(index));
  }

  /** A window's first value, as in Spark. A group has no order, so there it is the least. */
  private static Expr anyValue(Call call) {
    boolean ignoresNulls = WindowFunction.ignoresNulls(call);
    return call.over().isPresent()
        ? Functions.first(call.get(0), ignoresNulls)
        : Functions.min(anyOfEach(call, 0));
  }

  private static Expr count(Call call) {
    Expr first = call.get(0);
    List<Expr> others = call.all().subList(1, call.size());
    if (call.has(Call.Clause.DISTINCT)) {
      return Functions.countDistinct(
          call.filtered(first), others.stream().map(call::filtered).toArray(Expr[]::new));
    }
    Expr value =
        others.isEmpty()
            ? first
            : when(others.stream().map(Expr::isNotNull).reduce(Expr::and).orElseThrow(), first);
    Expr counted = call.filtered(value);
    return Expressions.literal(counted).map(Term.Literal::value).isPresent()
        ? Functions.count()
        : Functions.count(counted);
  }

  private static Expr continuousPercentile(Call call) {
    if (call.order().size() != 1) {
      throw new SchemaException("percentile_cont needs WITHIN GROUP (ORDER BY ...) with one key");
    }
    Call.Order order = call.order().get(0);
    BigDecimal fraction = new BigDecimal(call.constant(0, Number.class).toString());
    return Functions.percentile(
        call.filtered(order.key()),
        (order.ascending() ? fraction : BigDecimal.ONE.subtract(fraction)).doubleValue());
  }
}
