package dev.millrace.sql.query;

import dev.millrace.api.frame.Evaluator;
import dev.millrace.api.frame.Frame;
import dev.millrace.sql.expression.FunctionCalls;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Mistakes;
import dev.millrace.sql.syntax.TableName;
import dev.millrace.sql.syntax.Tokens;
import dev.millrace.sql.syntax.Trees;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedParameterMarkerContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StatementDefaultContext;

/** A parsed query, for a caller that looks its tables up by name. It may be used many times. */
public final class Query {
  private final QueryContext syntax;

  public Query(QueryContext syntax) {
    this.syntax = syntax;
  }

  /** Parses one query. Messages call the text {@code query}. */
  public static Query parse(String text) {
    StatementContext statement = Tokens.single("query", text).statement();
    if (!(statement instanceof StatementDefaultContext query)) {
      throw Mistakes.at(
          statement,
          "only a query can stand here, and not "
              + statement.getStart().getText().toUpperCase(Locale.ROOT));
    }
    return new Query(query.query());
  }

  /** The tables that it reads, once for each use. */
  public List<TableName> tables() {
    return TableName.within(syntax);
  }

  /** The names of its parameters, such as {@code since} for {@code :since}. */
  public Set<String> parameters() {
    return Trees.all(syntax, NamedParameterMarkerContext.class).stream()
        .map(marker -> Identifiers.name(marker.simpleIdentifier()))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Whether it reads the current date or time. */
  public boolean usesClock() {
    return FunctionCalls.usesClock(syntax);
  }

  /**
   * Checks the query. No rows are read.
   *
   * @param parameters plain Java values, as {@code lit} takes them
   * @param evaluator runs the result's actions, and gives the current time
   * @throws CompileException with the mistakes that were found
   */
  public Frame over(
      Function<TableName, Frame> tables, Map<String, ?> parameters, Evaluator evaluator) {
    return Frame.of(
        "query",
        new QueryBinder(name -> tables.apply(name).plan(), parameters, evaluator.now())
            .bind(syntax),
        evaluator);
  }
}
