package dev.millrace.sql.relation;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Calls;
import java.util.List;
import java.util.stream.IntStream;

/** Takes conditions apart and puts them together. */
public final class Conditions {
  public static final Term TRUE = new Term.Literal(true, Type.BOOLEAN);

  private Conditions() {}

  /** The conditions that must all hold. */
  public static List<Term> split(Term condition) {
    if (is(condition, ScalarFunction.AND)) {
      return condition.arguments().stream().flatMap(part -> split(part).stream()).toList();
    }
    return condition.equals(TRUE) ? List.of() : List.of(condition);
  }

  public static Term all(List<Term> conditions) {
    return Calls.combine(ScalarFunction.AND, conditions);
  }

  /** Compares two rows, value by value. */
  public static Term pairwise(
      ScalarFunction comparison, List<? extends Term> left, List<? extends Term> right) {
    return all(
        IntStream.range(0, left.size())
            .mapToObj(i -> Calls.of(comparison, left.get(i), right.get(i)))
            .toList());
  }

  public static boolean is(Term term, ScalarFunction function) {
    return term instanceof Term.Call call && call.function() == function;
  }
}
