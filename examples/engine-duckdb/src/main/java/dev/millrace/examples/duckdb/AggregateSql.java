package dev.millrace.examples.duckdb;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One aggregate of a group or a window frame.
 *
 * @param over the window clause, or nothing in a group
 */
record AggregateSql(AggregateCall call, TermSql terms, String over) {
  /** DuckDB's variances and percentiles treat NaN and infinity otherwise than Spark's. */
  static final Set<AggregateFunction> FUNCTIONS =
      Set.of(
          AggregateFunction.COUNT,
          AggregateFunction.COUNT_DISTINCT,
          AggregateFunction.SUM,
          AggregateFunction.AVG,
          AggregateFunction.MIN,
          AggregateFunction.MAX,
          AggregateFunction.MIN_BY,
          AggregateFunction.MAX_BY);

  String translate() {
    String counted = call.filter() == null ? "true" : terms.of(call.filter());
    List<String> values =
        call.arguments().stream()
            .map(
                term ->
                    call.filter() == null
                        ? terms.of(term)
                        : "CASE WHEN " + counted + " THEN " + terms.of(term) + " END")
            .toList();
    String value = values.isEmpty() ? "*" : values.get(0);
    String result =
        switch (call.function()) {
          case COUNT, MIN, MAX -> apply(call.function().name(), value, counted);
          case COUNT_DISTINCT ->
              apply(
                  "count",
                  "DISTINCT row(" + String.join(", ", values) + ")",
                  values.stream()
                      .map(each -> each + " IS NOT NULL")
                      .collect(Collectors.joining(" AND ")));
          case SUM -> sum(value, counted);
          case AVG ->
              call.type() instanceof Type.Decimal type
                  ? NumberSql.exactly(
                      sum(value, counted), "/", apply("count", value, counted), type)
                  : apply("avg", value, counted);
          case MIN_BY -> extreme("min", value, values.get(1));
          case MAX_BY -> extreme("max", value, values.get(1));
          default -> throw new IllegalArgumentException("Not declared: " + call.function());
        };
    return SqlTypes.cast(result, call.type());
  }

  private String sum(String value, String counted) {
    String sum = apply("sum", value, counted);
    if (call.type().kind().isFloating()) {
      return sum;
    }
    terms.risks().add(call.toString());
    // DuckDB lets a total pass 38 digits, and reading it from text does not.
    return NumberSql.text(sum);
  }

  /** Ties go by value, with null first. */
  private String extreme(String function, String value, String order) {
    String ranked =
        "struct_pack(k := " + order + ", n := " + value + " IS NOT NULL, v := " + value + ")";
    return "(" + apply(function, ranked, order + " IS NOT NULL") + ").v";
  }

  private String apply(String function, String argument, String filter) {
    return function
        + "("
        + argument
        + ")"
        + (filter.equals("true") ? "" : " FILTER (WHERE " + filter + ")")
        + over;
  }
}
