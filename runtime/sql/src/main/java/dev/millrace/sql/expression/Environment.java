package dev.millrace.sql.expression;

import dev.millrace.api.frame.Expr;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StarContext;

/** What the parts of an expression mean where it stands. Mistakes are {@link SchemaException}s. */
public interface Environment {
  /** A column, perhaps with a table's name before it or fields after it. */
  Expr column(List<String> path);

  /** Whether a column of this name is known to be there. */
  boolean hasColumn(String name);

  /** The columns that {@code *} stands for, by name. */
  List<Map.Entry<String, Expr>> star(StarContext star);

  Expr parameter(String name);

  Expr now();

  /** Builds and checks one part, and reports a mistake at that part's place. */
  Expr check(ParserRuleContext part, Supplier<Expr> build);

  /** Builds a call of an aggregate that has no window. */
  Expr aggregate(Supplier<Expr> build);

  /** Whether a row is the first of its group with these values. */
  Expr isFirstInGroup(List<Expr> values);

  /** One bit for each key, set where the row's grouping set lacks it. None stands for all keys. */
  Expr groupingId(List<Expr> keys);

  Expr scalar(QueryContext subquery);

  Expr exists(QueryContext subquery);

  Expr isIn(List<Expr> row, QueryContext subquery);
}
