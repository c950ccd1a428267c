package dev.millrace.runtime.maintain;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.AggregateRules;
import dev.millrace.api.typing.Casts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A result that is nothing but an aggregate's keys, counts, sums, minimums and maximums. Its stored
 * rows are then the partial results that added rows combine with.
 *
 * @param columns for each column of the result, the aggregate's
 */
record RunningTotals(Plan.Aggregate aggregate, List<Integer> columns) {
  private static final Map<AggregateFunction, AggregateFunction> COMBINED_BY =
      Map.of(
          AggregateFunction.COUNT,
          AggregateFunction.SUM,
          AggregateFunction.SUM,
          AggregateFunction.SUM,
          AggregateFunction.MIN,
          AggregateFunction.MIN,
          AggregateFunction.MAX,
          AggregateFunction.MAX);

  static Optional<RunningTotals> find(Plan root, Analysis analysis) {
    List<Integer> columns = IntStream.range(0, root.schema().size()).boxed().toList();
    Plan node = root;
    while (node instanceof Plan.Sort || node instanceof Plan.Project) {
      if (node instanceof Plan.Project project) {
        Optional<List<Integer>> passed =
            Terms.asPositions(columns.stream().map(project.terms()::get).toList());
        if (passed.isEmpty()) {
          return Optional.empty();
        }
        columns = passed.get();
      }
      node = node.inputs().get(0);
    }
    if (!(node instanceof Plan.Aggregate aggregate)) {
      return Optional.empty();
    }
    Analysis.Facts input = analysis.of(aggregate.input());
    int keys = aggregate.keys().size();
    boolean fits =
        input.onlyAdds()
            && input.problem() == null
            && IntStream.range(0, keys).allMatch(columns::contains)
            && columns.stream()
                .allMatch(
                    column ->
                        column < keys
                            || COMBINED_BY.containsKey(
                                aggregate.calls().get(column - keys).function()));
    return fits ? Optional.of(new RunningTotals(aggregate, columns)) : Optional.empty();
  }

  /** The result's columns that hold the keys. */
  List<Term> keys(Schema result) {
    return Terms.columnsAt(
        result, IntStream.range(0, columns.size()).filter(this::isKey).boxed().toList());
  }

  /** The result for these rows of the aggregate's input alone. */
  Plan over(Plan rows, Schema result) {
    return new Plan.Project(
        aggregate.withInputs(List.of(rows)), Terms.columnsAt(aggregate.schema(), columns), result);
  }

  /** One row for each key of two results. */
  Plan combine(Plan some, Plan more) {
    Schema result = some.schema();
    List<Term> keys = keys(result);
    List<AggregateCall> calls = new ArrayList<>();
    List<Integer> positions = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      positions.add(isKey(i) ? i - calls.size() : keys.size() + calls.size());
      if (!isKey(i)) {
        AggregateFunction function =
            aggregate.calls().get(columns.get(i) - aggregate.keys().size()).function();
        calls.add(combining(function, Term.Column.of(result, i)));
      }
    }
    Plan totals = Weights.grouped(new Plan.Union(List.of(some, more), result), keys, calls);
    return new Plan.Project(
        totals,
        IntStream.range(0, columns.size())
            .mapToObj(
                i -> Casts.to(Term.Column.of(totals.schema(), positions.get(i)), result.type(i)))
            .toList(),
        result);
  }

  /** The call that makes one result of this function from several. */
  static AggregateCall combining(AggregateFunction function, Term partial) {
    return AggregateRules.of(requireNonNull(COMBINED_BY.get(function)), List.of(partial), null);
  }

  private boolean isKey(int column) {
    return columns.get(column) < aggregate.keys().size();
  }
}
