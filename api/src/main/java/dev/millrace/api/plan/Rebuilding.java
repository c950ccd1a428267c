package dev.millrace.api.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** Makes a node again over other inputs, with its terms changed. */
record Rebuilding(List<Plan> inputs, UnaryOperator<Term> change) implements Plan.Visitor<Plan> {
  @Override
  public Plan scan(Plan.Scan scan) {
    return scan;
  }

  @Override
  public Plan held(Plan.Held held) {
    return held;
  }

  @Override
  public Plan project(Plan.Project project) {
    return new Plan.Project(input(), terms(project.terms()), project.schema());
  }

  @Override
  public Plan filter(Plan.Filter filter) {
    return new Plan.Filter(input(), change.apply(filter.condition()), filter.schema());
  }

  @Override
  public Plan join(Plan.Join join) {
    return new Plan.Join(
        input(), inputs.get(1), join.type(), change.apply(join.condition()), join.schema());
  }

  @Override
  public Plan aggregate(Plan.Aggregate aggregate) {
    return new Plan.Aggregate(
        input(),
        terms(aggregate.keys()),
        aggregate.calls().stream().map(call -> call.mapTerms(change)).toList(),
        aggregate.schema());
  }

  @Override
  public Plan window(Plan.Window window) {
    return new Plan.Window(
        input(),
        terms(window.partitionBy()),
        keys(window.orderBy()),
        window.calls().stream().map(call -> call.mapTerms(change)).toList(),
        window.schema());
  }

  @Override
  public Plan sort(Plan.Sort sort) {
    return new Plan.Sort(input(), keys(sort.keys()), sort.schema());
  }

  @Override
  public Plan limit(Plan.Limit limit) {
    return new Plan.Limit(input(), limit.offset(), limit.count(), limit.schema());
  }

  @Override
  public Plan union(Plan.Union union) {
    return new Plan.Union(inputs, union.schema());
  }

  @Override
  public Plan explode(Plan.Explode explode) {
    return new Plan.Explode(
        input(), change.apply(explode.array()), explode.outer(), explode.schema());
  }

  private Plan input() {
    return inputs.get(0);
  }

  private List<Term> terms(List<Term> terms) {
    return terms.stream().map(change).toList();
  }

  private List<SortKey> keys(List<SortKey> keys) {
    return keys.stream().map(key -> key.mapTerm(change)).toList();
  }
}
