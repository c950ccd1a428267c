package dev.millrace.engine.spark.translate;

import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Translates terms over one input's columns. */
final class Terms {
  private static final int LONGEST_TEXT = 200;

  private final List<? extends Expression> columns;

  Terms(List<? extends Expression> columns) {
    this.columns = columns;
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
    List<Expression> arguments = translate(term.arguments());
    if (term instanceof Term.Lambda lambda) {
      return new Guarded(LambdaCall.of(lambda, arguments), lambda.name());
    }
    Term.Call call = (Term.Call) term;
    Expression expression = new ScalarCalls(call, arguments).translate();
    return Fallibility.failsByItself(call) || shields(call)
        ? new Guarded(expression, text(call))
        : expression;
  }

  /** A filter's or a join's condition, whose top-level parts Spark may place one by one. */
  Expression condition(Term term) {
    if (term instanceof Term.Call call && call.function() == ScalarFunction.AND) {
      return new And(condition(call.arguments().get(0)), condition(call.arguments().get(1)));
    }
    return translate(term);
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
