package dev.millrace.engine.local.group;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.spill.Division;
import dev.millrace.engine.local.spill.Holdings;
import dev.millrace.engine.local.spill.KeptRows;
import dev.millrace.engine.local.spill.KeyHash;
import dev.millrace.engine.local.term.Projection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs an aggregate whose groups have turned out not to fit in memory. */
public final class SpilledGrouping {
  private static final Term NO_CALL = new Term.Literal(-1, Type.INT);

  private SpilledGrouping() {}

  /** {@code start} starts the flow of a plan that has not been prepared. */
  public static Flow of(
      Plan.Aggregate aggregate, Flow input, Holdings holdings, Function<Plan, Flow> start) {
    // Keys are computed once, as a lambda might give a row another key the second time.
    List<Term> columns = new ArrayList<>(Terms.allColumns(aggregate.input().schema()));
    List<Integer> positions = new ArrayList<>();
    for (Term key : aggregate.keys()) {
      positions.add(key instanceof Term.Column column ? column.index() : columns.size());
      if (!(key instanceof Term.Column)) {
        columns.add(key);
      }
    }
    Projection withKeys = new Projection(columns);
    KeptRows rows =
        holdings.hold(Projection.schemaOf(columns), () -> input.map(() -> withKeys::apply));
    Plan.Aggregate over =
        new Plan.Aggregate(
            new Plan.Scan(rows.toSource("grouped rows")),
            Terms.columnsAt(rows.schema(), positions),
            aggregate.calls(),
            aggregate.schema());
    if (aggregate.calls().stream()
        .anyMatch(call -> call.function() == AggregateFunction.COUNT_DISTINCT)) {
      return start.apply(withoutDistinctCounts(over));
    }
    return new Division(holdings)
        .byKeys(
            List.of(rows),
            List.of(new KeyHash(over.keys())),
            (parts, workers) ->
                Flow.of(List.of(new Grouping(over, workers).apply(parts.get(0).flow()))));
  }

  /**
   * One group may have too many distinct values. So each such call's values become groups of their
   * own, which can be divided, and join the input as rows that only that call counts. A last column
   * tells the call that a row is for.
   */
  private static Plan withoutDistinctCounts(Plan.Aggregate aggregate) {
    Plan input = aggregate.input();
    int width = input.schema().size();
    Term callOfRow = new Term.Column(width, "call", Type.INT);
    List<Plan> branches =
        new ArrayList<>(List.of(marked(input, Terms.allColumns(input.schema()), NO_CALL)));
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.calls()) {
      List<Term> conditions = new ArrayList<>(Stream.ofNullable(call.filter()).toList());
      if (call.function() == AggregateFunction.COUNT_DISTINCT) {
        Term mark = new Term.Literal(calls.size(), Type.INT);
        branches.add(distinctValues(aggregate, call, mark));
        calls.add(
            new AggregateCall(
                AggregateFunction.COUNT,
                List.of(),
                Terms.condition(ScalarFunction.EQ, callOfRow, mark),
                call.type()));
      } else {
        conditions.add(0, Terms.condition(ScalarFunction.EQ, callOfRow, NO_CALL));
        calls.add(
            new AggregateCall(
                call.function(), call.arguments(), Terms.and(conditions), call.type()));
      }
    }
    return new Plan.Aggregate(
        new Plan.Union(branches, branches.get(0).schema()),
        aggregate.keys(),
        calls,
        aggregate.schema());
  }

  /**
   * A row for each group's distinct value, with the input's columns, of which only keys are set.
   */
  private static Plan distinctValues(Plan.Aggregate aggregate, AggregateCall call, Term mark) {
    Plan input = aggregate.input();
    Term filter = call.filter();
    List<Term> keys = Stream.concat(aggregate.keys().stream(), call.arguments().stream()).toList();
    Schema schema = Projection.schemaOf(keys);
    Plan distinct =
        new Plan.Aggregate(
            filter == null ? input : new Plan.Filter(input, filter), keys, List.of(), schema);
    Term isCounted =
        Terms.and(
            Terms.allColumns(schema).stream()
                .skip(aggregate.keys().size())
                .map(
                    value ->
                        Terms.condition(
                            ScalarFunction.NOT, Terms.condition(ScalarFunction.IS_NULL, value)))
                .toList());
    List<Term> columns =
        Terms.allColumns(input.schema()).stream()
            .<Term>map(
                column ->
                    aggregate.keys().contains(column)
                        ? Term.Column.of(schema, aggregate.keys().indexOf(column))
                        : new Term.Literal(null, column.type()))
            .toList();
    return marked(new Plan.Filter(distinct, isCounted), columns, mark);
  }

  private static Plan marked(Plan input, List<Term> columns, Term mark) {
    List<Term> terms = Stream.concat(columns.stream(), Stream.of(mark)).toList();
    return new Plan.Project(input, terms, Projection.schemaOf(terms));
  }
}
