package dev.millrace.engine.spark.translate;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.spark.value.SparkTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;

/** Translates terms over one input's columns. */
final class TermTranslator {
  private static final int LONGEST_TEXT = 200;

  /** Spark chains a condition's parts one inside the other, so the rest are given to it as one. */
  static final int MOST_PARTS = 64;

  private final List<? extends Expression> columns;

  private final Map<Term, NamedExpression> variables;

  TermTranslator(List<? extends Expression> columns) {
    this(columns, Map.of());
  }

  private TermTranslator(List<? extends Expression> columns, Map<Term, NamedExpression> variables) {
    this.columns = columns;
    this.variables = variables;
  }

  List<Expression> translate(List<Term> terms) {
    List<Expression> expressions = new ArrayList<>(terms.size());
    for (Term term : terms) {
      expressions.add(translate(term));
    }
    return expressions;
  }

  Expression translate(Term term) {
    if (term instanceof Term.Column column) {
      return columns.get(column.index());
    }
    if (term instanceof Term.Literal literal) {
      return Catalyst.literal(literal.value(), literal.type());
    }
    if (term instanceof Term.Variable) {
      return (Expression) requireNonNull(variables.get(term));
    }
    List<Expression> arguments =
        term instanceof Term.Call call && call.function().bindsVariables()
            ? arrayAndFunction(term.arguments())
            : translate(term.arguments());
    if (term instanceof Term.Lambda lambda) {
      return new Guarded(LambdaCall.of(lambda, arguments), lambda.name());
    }
    Term.Call call = (Term.Call) term;
    Expression expression = new ScalarCalls(call, arguments).translate();
    return Fallibility.failsByItself(call) || shields(call)
        ? new Guarded(expression, text(call))
        : expression;
  }

  private List<Expression> arrayAndFunction(List<Term> arguments) {
    Expression array = Catalyst.cast(translate(arguments.get(0)), arguments.get(0).type());
    Map<Term, NamedExpression> inner = new HashMap<>(variables);
    List<NamedExpression> declared = new ArrayList<>();
    for (Term variable : arguments.subList(2, arguments.size())) {
      declared.add(Catalyst.variable(variable.toString(), SparkTypes.toSpark(variable.type())));
      inner.put(variable, declared.get(declared.size() - 1));
    }
    Expression body = new TermTranslator(columns, inner).translate(arguments.get(1));
    return List.of(array, new LambdaFunction(body, Catalyst.seq(declared), false));
  }

  /** A filter's or a join's condition, whose top-level parts Spark may place one by one. */
  Expression condition(Term term) {
    List<Term> parts = Terms.conjuncts(term);
    if (parts.size() <= MOST_PARTS) {
      return inParts(term);
    }
    List<Term> late = parts.subList(MOST_PARTS, parts.size());
    return new And(
        inParts(Terms.and(parts.subList(0, MOST_PARTS))),
        new Guarded(translate(Terms.and(late)), "a condition"));
  }

  private Expression inParts(Term term) {
    return Terms.is(term, ScalarFunction.AND)
        ? new And(inParts(term.arguments().get(0)), inParts(term.arguments().get(1)))
        : translate(term);
  }

  /**
   * Spark would compute a repeated part of the right side first, ahead of the left that guards it.
   */
  private static boolean shields(Term.Call call) {
    return (call.function() == ScalarFunction.AND || call.function() == ScalarFunction.OR)
        && Fallibility.canFail(call.arguments().get(1));
  }

  private static String text(Term term) {
    String text = term.toString();
    return text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "..." : text;
  }
}
