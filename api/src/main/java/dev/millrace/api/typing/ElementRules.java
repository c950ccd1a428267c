package dev.millrace.api.typing;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Calls that evaluate a body for each element of an array. */
public final class ElementRules {
  private ElementRules() {}

  /** The variables for an element and its index, inside {@code depth} other such calls. */
  public static List<Term> variables(Term array, int depth) {
    String suffix = depth == 0 ? "" : Integer.toString(depth);
    return List.of(
        new Term.Variable("x" + suffix, NestedRules.elementType(array)),
        new Term.Variable("i" + suffix, Type.INT));
  }

  static Term call(ScalarFunction function, List<Term> given) {
    List<Term> arguments = new ArrayList<>(given);
    if (function == ScalarFunction.TRANSFORM) {
      return new Term.Call(function, arguments, Type.array(arguments.get(1).type()));
    }
    arguments.set(1, Operands.condition(arguments.get(1)));
    return new Term.Call(
        function,
        arguments,
        function == ScalarFunction.FILTER ? arguments.get(0).type() : Type.BOOLEAN);
  }

  /**
   * A call that a type rule makes. Its variable has a name of its own, which hides none of the
   * user's.
   */
  static Term each(ScalarFunction function, Term array, UnaryOperator<Term> body) {
    Term element = new Term.Variable("element", NestedRules.elementType(array));
    return call(function, List.of(array, body.apply(element), element));
  }
}
