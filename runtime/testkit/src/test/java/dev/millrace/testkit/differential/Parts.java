package dev.millrace.testkit.differential;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes plans apart. */
final class Parts {
  private Parts() {}

  /** The lowest faulty operator or, if one of its terms is faulty alone, that term selected. */
  static @Nullable Plan innermost(Plan plan, Predicate<Plan> faulty) {
    for (Plan input : plan.inputs()) {
      Plan culprit = innermost(input, faulty);
      if (culprit != null) {
        return culprit;
      }
    }
    if (plan.inputs().isEmpty() || !faulty.test(plan)) {
      return null;
    }
    Plan input = plan.inputs().get(0);
    int width = input.schema().size();
    return plan.terms().stream()
        .flatMap(Parts::innerFirst)
        .filter(term -> term.columns().length() <= width)
        .<Plan>map(
            term ->
                new Plan.Project(input, List.of(term), Schema.of(new Field("result", term.type()))))
        .filter(faulty)
        .findFirst()
        .orElse(plan);
  }

  /**
   * The parts of a term that can be evaluated alone, which those of a body over elements cannot.
   */
  static Stream<Term> innerFirst(Term term) {
    boolean hasBody = term instanceof Term.Call call && call.function().bindsVariables();
    return Stream.concat(
        term.arguments().stream().limit(hasBody ? 1 : Long.MAX_VALUE).flatMap(Parts::innerFirst),
        Stream.of(term));
  }
}
