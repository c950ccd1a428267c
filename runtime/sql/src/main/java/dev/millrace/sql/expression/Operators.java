package dev.millrace.sql.expression;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Expressions;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Notation;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Calls;
import dev.millrace.api.typing.Casts;
import dev.millrace.sql.function.Interval;
import dev.millrace.sql.syntax.Trees;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ArithmeticBinaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ArithmeticUnaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ComparisonContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ValueExpressionContext;

/** Translates arithmetic and comparisons. */
final class Operators {
  private final Translator translator;

  Operators(Translator translator) {
    this.translator = translator;
  }

  Expr translate(ValueExpressionContext operation) {
    if (operation instanceof ComparisonContext comparison) {
      ScalarFunction function = comparison(comparison);
      return Expressions.typed(
          texts -> Notation.call(function, texts),
          List.of(translator.translate(comparison.left), translator.translate(comparison.right)),
          terms -> Calls.of(function, byPosition(terms)));
    } else if (operation instanceof ArithmeticUnaryContext unary && unary.TILDE() == null) {
      return FunctionCalls.call(
          unary.MINUS() != null ? "negative" : "positive",
          List.of(translator.translate(unary.valueExpression())));
    } else if (operation instanceof ArithmeticBinaryContext binary) {
      return arithmetic(binary);
    }
    throw new SchemaException("operators on bits are not supported");
  }

  static ScalarFunction comparison(ComparisonContext comparison) {
    return switch (comparison.comparisonOperator().getStart().getType()) {
      case SqlBaseLexer.EQ -> ScalarFunction.EQ;
      case SqlBaseLexer.NSEQ -> ScalarFunction.EQ_NULL_SAFE;
      case SqlBaseLexer.LT -> ScalarFunction.LT;
      case SqlBaseLexer.LTE -> ScalarFunction.LE;
      case SqlBaseLexer.GT -> ScalarFunction.GT;
      case SqlBaseLexer.GTE -> ScalarFunction.GE;
      default -> ScalarFunction.NE;
    };
  }

  /** Gives structs the first one's field names, as SQL compares rows by position. */
  static List<Term> byPosition(List<Term> terms) {
    if (!(terms.get(0).type() instanceof Type.Struct first)) {
      return terms;
    }
    return terms.stream()
        .map(
            term ->
                term.type() instanceof Type.Struct own
                        && own.fields().size() == first.fields().size()
                    ? Casts.to(
                        term,
                        new Type.Struct(
                            IntStream.range(0, own.fields().size())
                                .mapToObj(
                                    i ->
                                        new Field(
                                            first.fields().get(i).name(),
                                            own.fields().get(i).type()))
                                .toList()))
                    : term)
        .toList();
  }

  private Expr arithmetic(ArithmeticBinaryContext binary) {
    int operator = binary.operator.getType();
    if (operator == SqlBaseLexer.CONCAT_PIPE) {
      return FunctionCalls.call(
          "concat", Trees.chain(binary).stream().map(translator::translate).toList());
    }
    if (operator == SqlBaseLexer.PLUS || operator == SqlBaseLexer.MINUS) {
      Optional<Interval> right = interval(binary.right);
      if (right.isPresent()) {
        return (operator == SqlBaseLexer.PLUS ? right.get() : right.get().negated())
            .addedTo(translator.translate(binary.left));
      }
      Optional<Interval> left =
          operator == SqlBaseLexer.PLUS ? interval(binary.left) : Optional.empty();
      if (left.isPresent()) {
        return left.get().addedTo(translator.translate(binary.right));
      }
    }
    Expr left = translator.translate(binary.left);
    Expr right = translator.translate(binary.right);
    return switch (operator) {
      case SqlBaseLexer.PLUS -> left.plus(right);
      case SqlBaseLexer.MINUS ->
          Expressions.typed(
              texts -> Notation.call(ScalarFunction.SUBTRACT, texts),
              List.of(left, right),
              Operators::subtract);
      case SqlBaseLexer.ASTERISK -> left.multiply(right);
      case SqlBaseLexer.SLASH -> left.divide(right);
      case SqlBaseLexer.PERCENT -> left.mod(right);
      case SqlBaseLexer.DIV -> FunctionCalls.call("div", List.of(left, right));
      default -> throw new SchemaException("operators on bits are not supported");
    };
  }

  private static Term subtract(List<Term> terms) {
    if (List.of(Type.DATE, Type.TIMESTAMP, Type.TIMESTAMP_NTZ).contains(terms.get(1).type())) {
      throw new SchemaException(
          "the difference is an interval, which is not supported as a value. Use datediff or timestampdiff");
    }
    return Calls.of(ScalarFunction.SUBTRACT, terms);
  }

  /** An interval literal, perhaps times a whole number. */
  private Optional<Interval> interval(ParserRuleContext operand) {
    if (Trees.core(operand) instanceof ArithmeticBinaryContext product
        && product.ASTERISK() != null) {
      return Intervals.read(product.right)
          .map(interval -> interval.times(translator.translate(product.left)))
          .or(
              () ->
                  Intervals.read(product.left)
                      .map(interval -> interval.times(translator.translate(product.right))));
    }
    return Intervals.read(operand);
  }
}
