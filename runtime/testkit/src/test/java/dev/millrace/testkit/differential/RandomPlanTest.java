package dev.millrace.testkit.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RandomPlanTest {
  @Test
  void plansUseEveryFunctionOperatorAndType() {
    Set<Object> used = new HashSet<>();
    for (long seed = 0; seed < 1500; seed++) {
      collect(RandomPlan.of(seed, Engines.LOCAL).plan(), used);
    }

    assertThat(used)
        .containsAll(List.of(ScalarFunction.values()))
        .containsAll(List.of(AggregateFunction.values()))
        .containsAll(List.of(JoinType.values()))
        .containsAll(List.of(Type.Kind.values()))
        .containsAll(List.of(WindowCall.class.getPermittedSubclasses()))
        .containsAll(List.of(Plan.Unary.class.getPermittedSubclasses()))
        .contains(Plan.Union.class, Term.Lambda.class);
  }

  private static void collect(Plan plan, Set<Object> used) {
    used.add(plan.getClass());
    plan.inputs().forEach(input -> collect(input, used));
    if (plan instanceof Plan.Join join) {
      used.add(join.type());
    } else if (plan instanceof Plan.Aggregate aggregate) {
      aggregate.calls().forEach(call -> used.add(call.function()));
    } else if (plan instanceof Plan.Window window) {
      window.calls().forEach(call -> used.add(call.getClass()));
    }
    for (Term term : plan.terms().stream().flatMap(Parts::innerFirst).toList()) {
      used.add(term.type().kind());
      used.add(term instanceof Term.Call call ? call.function() : term.getClass());
    }
  }
}
