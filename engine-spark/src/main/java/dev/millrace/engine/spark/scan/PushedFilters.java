package dev.millrace.engine.spark.scan;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.spark.value.SparkValues;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;

/** Spark's comparisons of a column with a constant, as terms by which a source can skip files. */
final class PushedFilters {
  private static final Map<String, ScalarFunction> COMPARISONS =
      Map.of(
          "=",
          ScalarFunction.EQ,
          "<",
          ScalarFunction.LT,
          "<=",
          ScalarFunction.LE,
          ">",
          ScalarFunction.GT,
          ">=",
          ScalarFunction.GE);

  private PushedFilters() {}

  static Optional<Term> term(Expression filter, Function<String, Term> columns) {
    if (filter instanceof BinaryComparison comparison
        && comparison.left() instanceof Attribute attribute
        && comparison.right() instanceof Literal literal) {
      ScalarFunction function = COMPARISONS.get(comparison.symbol());
      Term column = columns.apply(attribute.name());
      if (function != null && !column.type().kind().isNested()) {
        Term constant =
            new Term.Literal(
                SparkValues.fromCatalyst(literal.value(), column.type()), column.type());
        return Optional.of(new Term.Call(function, List.of(column, constant), Type.BOOLEAN));
      }
    }
    return Optional.empty();
  }
}
