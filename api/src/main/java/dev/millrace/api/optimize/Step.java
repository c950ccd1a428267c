package dev.millrace.api.optimize;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** How one node is rewritten: the inputs to rewrite first, and what to build from the results. */
record Step(List<Input> inputs, Function<List<Plan>, Plan> build) {
  /** The rows of {@code plan} for which all the conditions, none of which can fail, are true. */
  record Input(Plan plan, List<Term> conditions) {}

  static Step finished(Plan plan) {
    return new Step(List.of(), none -> plan);
  }

  static Step over(Plan input, List<Term> conditions, UnaryOperator<Plan> build) {
    return new Step(List.of(new Input(input, conditions)), results -> build.apply(results.get(0)));
  }
}
