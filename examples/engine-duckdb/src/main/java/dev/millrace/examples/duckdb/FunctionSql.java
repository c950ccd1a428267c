package dev.millrace.examples.duckdb;

import static dev.millrace.api.plan.ScalarFunction.*;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.EnumMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The SQL for each function that DuckDB can be made to compute exactly as Spark does, with {@code
 * {0}} and so on for its arguments. Most uses of regular expressions, date patterns, zones and
 * transcendental functions are left out, since DuckDB's differ.
 */
final class FunctionSql {
  static final Map<ScalarFunction, Function<Term.Call, String>> RULES =
      new EnumMap<>(ScalarFunction.class);

  private static final String DAY = "(DATE '1970-01-01' + {0})";

  static {
    Stream.of(ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER)
        .forEach(function -> RULES.put(function, NumberSql::arithmetic));
    Stream.of(ROUND, BROUND, FLOOR, CEIL)
        .forEach(function -> RULES.put(function, NumberSql::rounding));
    rule(NEGATE, "-{0}");
    rule(ABS, "abs({0})");
    rule(SQRT, "CASE WHEN {0} < 0 THEN CAST('NaN' AS DOUBLE) ELSE sqrt({0}) END");
    rule(IS_NAN, "coalesce(isnan({0}), false)");

    rule(EQ, "{0} = {1}");
    rule(NE, "{0} <> {1}");
    rule(LT, "{0} < {1}");
    rule(LE, "{0} <= {1}");
    rule(GT, "{0} > {1}");
    rule(GE, "{0} >= {1}");
    rule(EQ_NULL_SAFE, "{0} IS NOT DISTINCT FROM {1}");
    rule(IS_NULL, "{0} IS NULL");
    rule(IS_NOT_NULL, "{0} IS NOT NULL");
    rule(NOT, "NOT {0}");
    RULES.put(AND, call -> guarded(call, "NOT {0}", "{0} AND {1}"));
    RULES.put(OR, call -> guarded(call, "{0}", "{0} OR {1}"));
    RULES.put(IN, call -> "{0} IN (" + arguments(call, 1, ", ") + ")");
    RULES.put(CASE, FunctionSql::branches);
    RULES.put(COALESCE, call -> "coalesce(" + arguments(call, 0, ", ") + ")");
    RULES.put(GREATEST, call -> "greatest(" + arguments(call, 0, ", ") + ")");
    RULES.put(LEAST, call -> "least(" + arguments(call, 0, ", ") + ")");
    RULES.put(CAST, CastSql::of);
    RULES.put(TRY_CAST, CastSql::of);

    RULES.put(
        LENGTH,
        call ->
            call.arguments().get(0).type().equals(Type.BINARY)
                ? "octet_length({0})"
                : "length({0})");
    RULES.put(CONCAT, call -> arguments(call, 0, " || "));
    RULES.put(CONCAT_WS, FunctionSql::joined);
    rule(UPPER, "java_upper({0})");
    rule(LOWER, "java_lower({0})");
    rule(REVERSE, "java_reverse({0})");
    rule(TRIM, "trim({0}, ' ')");
    rule(LTRIM, "ltrim({0}, ' ')");
    rule(RTRIM, "rtrim({0}, ' ')");
    rule(SUBSTRING, substring());
    rule(CONTAINS, "contains({0}, {1})");
    rule(STARTS_WITH, "starts_with({0}, {1})");
    rule(ENDS_WITH, "ends_with({0}, {1})");
    rule(INSTR, "instr({0}, {1})");
    rule(REPLACE, "replace({0}, {1}, {2})");
    rule(REPEAT, "repeat({0}, {1})");
    rule(LPAD, pad("lpad"));
    rule(RPAD, pad("rpad"));
    rule(LIKE, "{0} LIKE {1} ESCAPE '\\'");
    rule(
        SPLIT,
        "list_transform(string_split(java_split({0}, {1}), ','), lambda h: row(true, decode(unhex(h))))");
    rule(MD5, "md5({0})");
    rule(SHA1, "sha1({0})");
    rule(HEX, "hex({0})");

    rule(YEAR, "year" + DAY);
    rule(QUARTER, "quarter" + DAY);
    rule(MONTH, "month" + DAY);
    rule(DAY_OF_MONTH, "day" + DAY);
    rule(DAY_OF_WEEK, "dayofweek" + DAY + " + 1");
    rule(DAY_OF_YEAR, "dayofyear" + DAY);
    rule(WEEK_OF_YEAR, "weekofyear" + DAY);
    rule(LAST_DAY, "last_day" + DAY + " - DATE '1970-01-01'");
    rule(DATE_ADD, "{0} + {1}");
    rule(DATE_DIFF, "{0} - {1}");
    rule(HOUR, CastSql.MICROS_OF_DAY + " // 3600000000");
    rule(MINUTE, CastSql.MICROS_OF_DAY + " // 60000000 % 60");
    rule(SECOND, CastSql.MICROS_OF_DAY + " // 1000000 % 60");
    rule(TIMESTAMP_ADD, "{0} + {1}");
    rule(UNIX_MICROS, "{0}");
    rule(TIMESTAMP_MICROS, "{0}");

    RULES.put(ARRAY, FunctionSql::array);
    rule(SIZE, "len({0})");
  }

  private FunctionSql() {}

  private static void rule(ScalarFunction function, String template) {
    RULES.put(function, call -> template);
  }

  /** Of SQL's operators, only CASE promises not to evaluate what a row does not need. */
  private static String guarded(Term.Call call, String decided, String both) {
    return Fallibility.canFail(call.arguments().get(1))
        ? "CASE WHEN " + decided + " THEN {0} ELSE " + both + " END"
        : both;
  }

  private static String joined(Term.Call call) {
    StringJoiner sql = new StringJoiner(", ", "concat_ws({0}, NULL, ", ")").setEmptyValue("''");
    for (int i = 1; i < call.arguments().size(); i++) {
      boolean isArray = call.arguments().get(i).type() instanceof Type.ArrayOf;
      sql.add(
          isArray
              ? "list_aggr(list_transform({" + i + "}, lambda e: e.v), 'string_agg', {0})"
              : "{" + i + "}");
    }
    return sql.toString();
  }

  private static String array(Term.Call call) {
    return IntStream.range(0, call.arguments().size())
        .mapToObj(i -> "row({" + i + "} IS NOT NULL, {" + i + "})")
        .collect(Collectors.joining(", ", "[", "]"));
  }

  private static String branches(Term.Call call) {
    int last = call.arguments().size() - 1;
    return IntStream.range(0, last)
        .mapToObj(i -> (i % 2 == 0 ? " WHEN {" : " THEN {") + i + "}")
        .collect(Collectors.joining("", "CASE", " ELSE {" + last + "} END"));
  }

  /** DuckDB counts position 0 as before the text, and reads a negative length backwards. */
  private static String substring() {
    String first =
        "(CASE WHEN {1} < 0 THEN length({0}) + {1} + 1 WHEN {1} = 0 THEN 1 ELSE {1} END)";
    String length = "({2} + least(" + first + " - 1, 0))";
    return "substring({0}, CASE WHEN "
        + first
        + " < 1 THEN 1 ELSE "
        + first
        + " END,"
        + " CASE WHEN "
        + length
        + " < 0 THEN 0 ELSE "
        + length
        + " END)";
  }

  private static String pad(String function) {
    return "CASE WHEN {2} = '' AND length({0}) < {1} THEN {0} ELSE "
        + function
        + "({0}, {1}, {2}) END";
  }

  private static String arguments(Term.Call call, int first, String separator) {
    return IntStream.range(first, call.arguments().size())
        .mapToObj(i -> "{" + i + "}")
        .collect(Collectors.joining(separator));
  }
}
