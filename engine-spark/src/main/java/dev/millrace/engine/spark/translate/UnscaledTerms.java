package dev.millrace.engine.spark.translate;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Translates the decimal terms that never round into {@link Unscaled} arithmetic. */
final class UnscaledTerms {
  private static final int DIGITS_OF_A_LONG = 18;
  private static final int GREATEST_HEIGHT = 8;

  private final TermTranslator terms;

  UnscaledTerms(TermTranslator terms) {
    this.terms = terms;
  }

  /** Whether the call is a sum or an average of such a term. */
  static boolean canTotal(AggregateCall call) {
    return isTotal(call) && covers(call.arguments().get(0));
  }

  private static boolean isTotal(AggregateCall call) {
    return (call.function() == AggregateFunction.SUM || call.function() == AggregateFunction.AVG)
        && call.type() instanceof Type.Decimal;
  }

  /**
   * An aggregate that itself computes the terms which a projection below prepares for its totals.
   */
  static Plan inlined(Plan node) {
    if (!(node instanceof Plan.Aggregate aggregate
            && aggregate.input() instanceof Plan.Project project)
        || project.terms().stream().anyMatch(UnscaledTerms::callsLambda)) {
      return node;
    }
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.calls()) {
      Term value = isTotal(call) ? Terms.inline(call.arguments().get(0), project.terms()) : null;
      calls.add(
          value instanceof Term.Call && covers(value)
              ? new AggregateCall(
                  call.function(),
                  List.of(Terms.shift(value, project.terms().size())),
                  call.filter(),
                  call.type())
              : call);
    }
    if (calls.equals(aggregate.calls())) {
      return node;
    }
    Schema below = project.input().schema();
    Plan both =
        new Plan.Project(
            project.input(),
            Stream.concat(project.terms().stream(), Terms.allColumns(below).stream()).toList(),
            project.schema().plus(below.fields()));
    return new Plan.Aggregate(both, aggregate.keys(), calls, aggregate.schema());
  }

  private static boolean callsLambda(Term term) {
    return term.contains(Term.Lambda.class::isInstance);
  }

  private static boolean covers(Term term) {
    return term.height() <= GREATEST_HEIGHT && !callsLambda(term) && isExact(term);
  }

  private static boolean isExact(Term term) {
    if (!(term.type() instanceof Type.Decimal type)) {
      return term.type().kind().isIntegral();
    }
    if (!(term instanceof Term.Call call) || !isComputed(call, type)) {
      return type.precision() <= DIGITS_OF_A_LONG || isNarrowLiteral(term);
    }
    return values(call).allMatch(UnscaledTerms::isExact);
  }

  private static boolean isNarrowLiteral(Term term) {
    return term instanceof Term.Literal literal
        && (literal.value() == null
            || ((BigDecimal) literal.value()).setScale(scale(term)).precision()
                <= DIGITS_OF_A_LONG);
  }

  /** Whether the call rounds nothing, and can fail only for a result that no long holds. */
  private static boolean isComputed(Term.Call call, Type.Decimal type) {
    if (!values(call)
        .allMatch(
            value -> value.type() instanceof Type.Decimal || value.type().kind().isIntegral())) {
      return false;
    }
    boolean widens =
        values(call)
            .allMatch(
                value ->
                    scale(value) <= type.scale()
                        && type.scale() - scale(value) <= DIGITS_OF_A_LONG);
    return switch (call.function()) {
      case ADD, SUBTRACT, NEGATE -> widens;
      case CASE -> widens && call.arguments().size() <= 2 * GREATEST_HEIGHT;
      case MULTIPLY -> type.scale() == values(call).mapToInt(UnscaledTerms::scale).sum();
      case CAST ->
          widens && (type.precision() > DIGITS_OF_A_LONG || !Fallibility.failsByItself(call));
      default -> false;
    };
  }

  /** The arguments, less a case's conditions. */
  private static Stream<Term> values(Term.Call call) {
    int size = call.arguments().size();
    return IntStream.range(0, size)
        .filter(i -> call.function() != ScalarFunction.CASE || i % 2 == 1 || i == size - 1)
        .mapToObj(call.arguments()::get);
  }

  private static int scale(Term term) {
    return term.type() instanceof Type.Decimal decimal ? decimal.scale() : 0;
  }

  /** The term's unscaled value. */
  Expression translate(Term term) {
    if (!(term.type() instanceof Type.Decimal type)) {
      return Catalyst.cast(terms.translate(term), Type.LONG);
    }
    if (!(term instanceof Term.Call call) || !isComputed(call, type)) {
      return term instanceof Term.Literal literal
          ? number(
              literal.value() instanceof BigDecimal value
                  ? value.movePointRight(type.scale()).longValueExact()
                  : null)
          : new UnscaledValue(Catalyst.cast(terms.translate(term), type));
    }
    List<Term> arguments = call.arguments();
    return switch (call.function()) {
      case ADD -> call("add", at(arguments.get(0), type), at(arguments.get(1), type));
      case SUBTRACT -> call("subtract", at(arguments.get(0), type), at(arguments.get(1), type));
      case NEGATE -> call("subtract", number(0L), at(arguments.get(0), type));
      case MULTIPLY -> call("multiply", translate(arguments.get(0)), translate(arguments.get(1)));
      case CASE -> {
        Expression chosen = at(arguments.get(arguments.size() - 1), type);
        for (int i = arguments.size() - 3; i >= 0; i -= 2) {
          chosen =
              new If(terms.translate(arguments.get(i)), at(arguments.get(i + 1), type), chosen);
        }
        yield chosen;
      }
      default -> at(arguments.get(0), type);
    };
  }

  private Expression at(Term term, Type.Decimal type) {
    int digits = type.scale() - scale(term);
    return digits == 0
        ? translate(term)
        : call("multiply", translate(term), number(BigInteger.TEN.pow(digits).longValueExact()));
  }

  private static Expression number(@Nullable Long value) {
    return Catalyst.literal(value, Type.LONG);
  }

  private static Expression call(String method, Expression... arguments) {
    return Catalyst.invoke(Unscaled.class, method, DataTypes.LongType, List.of(arguments));
  }
}
