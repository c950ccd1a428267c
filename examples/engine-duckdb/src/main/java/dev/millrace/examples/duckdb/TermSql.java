package dev.millrace.examples.duckdb;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Translates terms over one input, and collects the parts of a {@link Query} that are not SQL.
 *
 * @param columns the SQL for the input's column at a position
 */
record TermSql(List<Object> parameters, Set<String> risks, IntFunction<String> columns) {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\d+)}");

  String of(Term term) {
    if (term instanceof Term.Column column) {
      return columns.apply(column.index());
    }
    if (term instanceof Term.Literal literal) {
      return SqlTypes.cast(constant(literal.value()), term.type());
    }
    Term.Call call = (Term.Call) term;
    if (Fallibility.failsByItself(call)) {
      risks.add(call.toString());
    }
    String template = requireNonNull(FunctionSql.RULES.get(call.function())).apply(call);
    return SqlTypes.cast(fill(template, call.arguments()), call.type());
  }

  /** Replaces {@code {0}}, {@code {1}} and so on with the SQL of those arguments. */
  String fill(String template, List<Term> arguments) {
    Map<Integer, String> translated = new HashMap<>();
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    translated.computeIfAbsent(
                        Integer.valueOf(match.group(1)), position -> of(arguments.get(position)))));
  }

  String orderBy(List<SortKey> keys) {
    return orderBy(keys, this::of);
  }

  String orderBy(List<SortKey> keys, Function<Term, String> value) {
    StringJoiner sql = new StringJoiner(", ", "ORDER BY ", "").setEmptyValue("");
    for (SortKey key : keys) {
      sql.add(
          value.apply(key.term())
              + (key.ascending() ? " ASC" : " DESC")
              + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"));
    }
    return sql.toString();
  }

  private String constant(@Nullable Object value) {
    if (value instanceof String || value instanceof byte[]) {
      parameters.add(value);
      return "$" + parameters.size();
    } else if (value instanceof BigDecimal decimal) {
      return "'" + decimal.toPlainString() + "'";
    }
    return value == null ? "NULL" : "'" + SqlTypes.stored(value) + "'";
  }
}
