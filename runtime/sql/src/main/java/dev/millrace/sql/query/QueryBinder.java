package dev.millrace.sql.query;

import dev.millrace.api.CompileException;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.sql.relation.Outer;
import dev.millrace.sql.relation.Variables;
import dev.millrace.sql.syntax.Mistakes;
import dev.millrace.sql.syntax.TableName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;

/** Checks one query against its tables, and holds what all its parts share. */
final class QueryBinder {
  final Variables variables = new Variables();
  final Map<NamedQueryContext, Table> commonTables = new HashMap<>();
  final Function<TableName, Plan> tables;
  final Map<String, ?> parameters;
  final Instant now;
  private final List<CompileException.Mistake> mistakes = new ArrayList<>();

  QueryBinder(Function<TableName, Plan> tables, Map<String, ?> parameters, Instant now) {
    this.tables = tables;
    this.parameters = parameters;
    this.now = now;
  }

  /**
   * The query's plan.
   *
   * @throws CompileException with every mistake that does not follow from another
   */
  Plan bind(QueryContext query) {
    try {
      Plan plan = Mistakes.placing(query, () -> plan(new Queries(this, null).query(query)));
      if (mistakes.isEmpty()) {
        return plan;
      }
    } catch (CompileException e) {
      if (mistakes.isEmpty()) {
        throw e;
      }
    }
    throw new CompileException(
        mistakes.stream()
            .distinct()
            .sorted(Comparator.comparing(QueryBinder::position, Arrays::compare))
            .toList());
  }

  int mistakeCount() {
    return mistakes.size();
  }

  /** Notes a mistake after which checking can go on. */
  void report(CompileException mistake) {
    mistakes.addAll(mistake.mistakes());
  }

  /** The line and the column. */
  private static int[] position(CompileException.Mistake mistake) {
    String[] parts = mistake.place().split(":", -1);
    return new int[] {
      Integer.parseInt(parts[parts.length - 2]), Integer.parseInt(parts[parts.length - 1])
    };
  }

  private Plan plan(Table table) {
    Map<Term.Column, Term> columns = new LinkedHashMap<>();
    table
        .scope()
        .visible()
        .forEach(
            column ->
                columns.put(variables.create(column.name(), column.term().type()), column.term()));
    return table.rows().build(new Outer(variables)).result(columns);
  }
}
