package dev.millrace.testkit.differential;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import java.util.ArrayList;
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
    return termsOf(plan).stream()
        .flatMap(Parts::innerFirst)
        .filter(term -> term.columns().length() <= width)
        .<Plan>map(
            term ->
                new Plan.Project(input, List.of(term), Schema.of(new Field("result", term.type()))))
        .filter(faulty)
        .findFirst()
        .orElse(plan);
  }

  /** The terms of one operator. */
  static List<Term> termsOf(Plan plan) {
    List<Term> terms = new ArrayList<>();
    if (plan instanceof Plan.Project project) {
      terms.addAll(project.terms());
    } else if (plan instanceof Plan.Filter filter) {
      terms.add(filter.condition());
    } else if (plan instanceof Plan.Join join) {
      terms.add(join.condition());
    } else if (plan instanceof Plan.Explode explode) {
      terms.add(explode.array());
    } else if (plan instanceof Plan.Aggregate aggregate) {
      terms.addAll(aggregate.keys());
      aggregate.calls().forEach(call -> terms.addAll(call.arguments()));
    } else if (plan instanceof Plan.Window window) {
      terms.addAll(window.partitionBy());
      window.orderBy().forEach(key -> terms.add(key.term()));
      for (WindowCall call : window.calls()) {
        if (call instanceof WindowCall.Framed framed) {
          terms.addAll(framed.aggregate().arguments());
        } else if (call instanceof WindowCall.Shift shift) {
          terms.add(shift.value());
        }
      }
    }
    return terms;
  }

  static Stream<Term> innerFirst(Term term) {
    return Stream.concat(term.arguments().stream().flatMap(Parts::innerFirst), Stream.of(term));
  }
}
