package dev.millrace.sql.expression;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Expressions;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.plan.Notation;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Calls;
import dev.millrace.sql.syntax.Literals;
import dev.millrace.sql.syntax.Mistakes;
import dev.millrace.sql.syntax.Trees;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.BooleanExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ExistsContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LogicalBinaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LogicalNotContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PredicateContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PredicatedContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RowConstructorContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ValueExpressionContext;

/** Translates {@code AND}, {@code OR}, {@code NOT} and the tests that follow a value. */
final class Predicates {
  private final Translator translator;

  Predicates(Translator translator) {
    this.translator = translator;
  }

  Expr translate(BooleanExpressionContext condition) {
    if (condition instanceof LogicalNotContext not) {
      return translator.translate(not.booleanExpression()).not();
    } else if (condition instanceof ExistsContext exists) {
      return translator.environment().exists(exists.query());
    } else if (condition instanceof LogicalBinaryContext binary) {
      return combine(
          binary.AND() != null ? ScalarFunction.AND : ScalarFunction.OR,
          Trees.chain(binary).stream().map(translator::translate).toList());
    }
    PredicatedContext tested = (PredicatedContext) condition;
    PredicateContext test = tested.predicate();
    if (test.quantifier != null) {
      return likeSeveral(translator.translate(tested.valueExpression()), test);
    }
    Expr holds =
        test.kind.getType() == SqlBaseLexer.IN
            ? in(tested.valueExpression(), test)
            : test(translator.translate(tested.valueExpression()), test);
    return negatedAs(test, holds);
  }

  private Expr in(ValueExpressionContext value, PredicateContext test) {
    if (test.query() != null) {
      return translator.environment().isIn(translator.row(value), test.query());
    }
    Expr wanted = translator.translate(value);
    List<Expr> choices = translator.translate(test.expression());
    if (!(Trees.core(value) instanceof RowConstructorContext)) {
      return wanted.isIn(choices);
    }
    return Expressions.typed(
        texts -> Notation.call(ScalarFunction.IN, texts),
        Stream.concat(Stream.of(wanted), choices.stream()).toList(),
        terms -> Calls.of(ScalarFunction.IN, Operators.byPosition(terms)));
  }

  private Expr test(Expr value, PredicateContext test) {
    return switch (test.kind.getType()) {
      case SqlBaseLexer.BETWEEN ->
          value.between(translator.translate(test.lower), translator.translate(test.upper));
      case SqlBaseLexer.NULL -> value.isNull();
      case SqlBaseLexer.UNKNOWN -> value.not().isNull();
      case SqlBaseLexer.TRUE -> value.eqNullSafe(true);
      case SqlBaseLexer.FALSE -> value.eqNullSafe(false);
      case SqlBaseLexer.DISTINCT -> value.eqNullSafe(translator.translate(test.right)).not();
      case SqlBaseLexer.RLIKE ->
          Expressions.call(
              ScalarFunction.RLIKE, List.of(value, translator.translate(test.pattern)));
      default -> like(value, test.pattern, test);
    };
  }

  private Expr likeSeveral(Expr value, PredicateContext test) {
    if (test.expression().isEmpty()) {
      throw new SchemaException("it needs at least one pattern");
    }
    return combine(
        test.ALL() != null ? ScalarFunction.AND : ScalarFunction.OR,
        test.expression().stream()
            .map(pattern -> negatedAs(test, like(value, pattern, test)))
            .toList());
  }

  private Expr like(Expr value, ParserRuleContext written, PredicateContext test) {
    if (!(Expressions.literal(translator.translate(written)).map(Term.Literal::value).orElse(null)
        instanceof String given)) {
      throw Mistakes.at(
          written,
          "a pattern that is not constant text is not supported. Use contains, startswith or endswith");
    }
    String pattern =
        test.escapeChar == null ? given : withBackslashes(given, Literals.text(test.escapeChar));
    return test.ILIKE() != null ? value.ilike(pattern) : value.like(pattern);
  }

  /** The same pattern with a backslash as its escape character. */
  private static String withBackslashes(String pattern, String escape) {
    if (escape.length() != 1) {
      throw new SchemaException("ESCAPE takes one character");
    }
    return Pattern.compile(Pattern.quote(escape) + "(.)|\\\\", Pattern.DOTALL)
        .matcher(pattern)
        .replaceAll(
            match -> {
              String character = match.group(1) == null ? "\\" : match.group(1);
              return Matcher.quoteReplacement(
                  "%_\\".contains(character) || !character.equals(escape)
                      ? "\\" + character
                      : character);
            });
  }

  private static Expr negatedAs(PredicateContext test, Expr holds) {
    return test.errorCapturingNot() == null ? holds : holds.not();
  }

  private static Expr combine(ScalarFunction operator, List<Expr> conditions) {
    return Expressions.typed(
        texts -> "(" + String.join(" " + operator + " ", texts) + ")",
        conditions,
        terms -> Calls.combine(operator, terms));
  }
}
