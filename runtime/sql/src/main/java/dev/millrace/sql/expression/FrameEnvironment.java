package dev.millrace.sql.expression;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.sql.syntax.Mistakes;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StarContext;

/** The surroundings of an expression that a frame will check, once it is given one. */
public final class FrameEnvironment implements Environment {
  private boolean hasAggregate;

  /** Whether an expression that was translated here aggregates rows. */
  public boolean hasAggregate() {
    return hasAggregate;
  }

  @Override
  public Expr column(List<String> path) {
    return Functions.col(
        path.stream()
            .map(part -> part.matches("[^.`*]+") ? part : "`" + part.replace("`", "``") + "`")
            .collect(Collectors.joining(".")));
  }

  @Override
  public boolean hasColumn(String name) {
    return false;
  }

  @Override
  public Expr now() {
    return Functions.currentTimestamp();
  }

  @Override
  public Expr check(ParserRuleContext part, Supplier<Expr> build) {
    return Mistakes.placing(part, build);
  }

  @Override
  public Expr aggregate(Supplier<Expr> build) {
    hasAggregate = true;
    return build.get();
  }

  @Override
  public List<Map.Entry<String, Expr>> star(StarContext star) {
    throw needsQuery("*");
  }

  @Override
  public Expr parameter(String name) {
    throw needsQuery("a parameter");
  }

  @Override
  public Expr isFirstInGroup(List<Expr> values) {
    throw needsQuery("this aggregate with DISTINCT");
  }

  @Override
  public Expr groupingId(List<Expr> keys) {
    throw needsQuery("grouping");
  }

  @Override
  public Expr scalar(QueryContext subquery) {
    throw needsQuery("a subquery");
  }

  @Override
  public Expr exists(QueryContext subquery) {
    return scalar(subquery);
  }

  @Override
  public Expr isIn(List<Expr> row, QueryContext subquery) {
    return scalar(subquery);
  }

  private static SchemaException needsQuery(String feature) {
    return new SchemaException(feature + " can be used only in a query");
  }
}
