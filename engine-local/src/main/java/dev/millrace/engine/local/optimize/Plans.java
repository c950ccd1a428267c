package dev.millrace.engine.local.optimize;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.term.Terms;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Rebuilds plan nodes. */
final class Plans {
  private Plans() {}

  /** The node over other inputs with the same columns. */
  static Plan withInputs(Plan plan, List<Plan> inputs) {
    Schema schema = plan.schema();
    if (plan instanceof Plan.Project project) {
      return new Plan.Project(inputs.get(0), project.terms(), schema);
    } else if (plan instanceof Plan.Filter filter) {
      return new Plan.Filter(inputs.get(0), filter.condition(), schema);
    } else if (plan instanceof Plan.Join join) {
      return new Plan.Join(inputs.get(0), inputs.get(1), join.type(), join.condition(), schema);
    } else if (plan instanceof Plan.Aggregate aggregate) {
      return new Plan.Aggregate(inputs.get(0), aggregate.keys(), aggregate.calls(), schema);
    } else if (plan instanceof Plan.Window window) {
      return new Plan.Window(
          inputs.get(0), window.partitionBy(), window.orderBy(), window.calls(), schema);
    } else if (plan instanceof Plan.Sort sort) {
      return new Plan.Sort(inputs.get(0), sort.keys(), schema);
    } else if (plan instanceof Plan.Limit limit) {
      return new Plan.Limit(inputs.get(0), limit.offset(), limit.count(), schema);
    } else if (plan instanceof Plan.Explode explode) {
      return new Plan.Explode(inputs.get(0), explode.array(), explode.outer(), schema);
    }
    return plan instanceof Plan.Union ? new Plan.Union(inputs, schema) : plan;
  }

  static Plan filter(Plan input, List<Term> conditions) {
    return conditions.isEmpty() ? input : new Plan.Filter(input, Terms.and(conditions));
  }

  /** A projection, folded into the one below where either only passes columns on. */
  static Plan project(Plan input, List<Term> terms, Schema schema) {
    Optional<List<Integer>> passed = Terms.asPositions(terms);
    if (passed.isPresent()
        && passed.get().equals(IntStream.range(0, input.schema().size()).boxed().toList())) {
      return input;
    }
    if (input instanceof Plan.Project below
        && (Terms.asPositions(below.terms()).isPresent()
            || (passed.isPresent() && Terms.columns(terms).cardinality() == terms.size()))) {
      return new Plan.Project(
          below.input(), terms.stream().map(term -> inline(term, below.terms())).toList(), schema);
    }
    return new Plan.Project(input, terms, schema);
  }

  /** The term with each column replaced by its definition. */
  static Term inline(Term term, List<Term> definitions) {
    return term.mapColumns(column -> definitions.get(column.index()));
  }
}
