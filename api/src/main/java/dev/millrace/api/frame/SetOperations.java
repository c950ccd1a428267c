package dev.millrace.api.frame;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import dev.millrace.api.typing.Calls;
import dev.millrace.api.typing.Operands;
import dev.millrace.api.typing.Widening;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Union, intersection and difference, all of which match columns by name. */
final class SetOperations {
  private final Relation left;
  private final Relation right;

  /** With {@code fillMissing}, a column that one side lacks is null there. */
  SetOperations(String operation, Relation first, Relation second, boolean fillMissing) {
    Scope firstScope = new Scope(first);
    Scope secondScope = new Scope(second);
    List<String> names =
        new ArrayList<>(first.visibleColumns().stream().map(Selected::name).toList());
    second.visibleColumns().stream()
        .map(Selected::name)
        .filter(name -> firstScope.named(null, name).isEmpty())
        .forEach(names::add);
    List<Selected> lefts = new ArrayList<>();
    List<Selected> rights = new ArrayList<>();
    for (String name : names) {
      Selected a = column(operation, firstScope, name, fillMissing);
      Selected b = column(operation, secondScope, name, fillMissing);
      List<Term> unified =
          Binder.checked(
              "the " + operation + " of '" + name + "'",
              () -> Widening.unify(List.of(a.term(), b.term())));
      lefts.add(a.withTerm(unified.get(0)));
      rights.add(b.withTerm(unified.get(1)));
    }
    this.left = first.alsoFrom(second).project(first.plan(), lefts);
    this.right = second.project(second.plan(), rights);
  }

  Relation union() {
    List<Plan> inputs = Stream.concat(branches(left).stream(), branches(right).stream()).toList();
    return left.over(new Plan.Union(inputs, left.plan().schema()));
  }

  /** The distinct left rows that are ({@code SEMI}) or are not ({@code ANTI}) on the right. */
  Relation distinctRows(JoinType type) {
    return Aggregation.distinct(matching(left, right, type));
  }

  /** As {@link #distinctRows}, with each right row answering for one left row. */
  Relation allRows(JoinType type) {
    return left.over(matching(numbered(left), numbered(right), type).plan());
  }

  private static Selected column(String operation, Scope scope, String name, boolean fillMissing) {
    if (!scope.named(null, name).isEmpty()) {
      return scope.resolve(name);
    }
    if (!fillMissing) {
      throw new SchemaException(
          operation
              + " matches columns by name, and there is "
              + scope.missing(name).getMessage()
              + (operation.equals("union")
                  ? ". Use unionByName(other, true) to fill it with nulls"
                  : ""));
    }
    return Selected.computed(name, new Term.Literal(null, Type.NULL));
  }

  /** A union built in a loop stays one level deep. */
  private static List<Plan> branches(Relation side) {
    return side.plan() instanceof Plan.Union union && !side.isInput(union)
        ? union.inputs()
        : List.of(side.plan());
  }

  private static Relation matching(Relation left, Relation right, JoinType type) {
    int width = left.slots().size();
    Schema both = left.plan().schema().plus(right.plan().schema().fields());
    List<Term> matches =
        IntStream.range(0, width)
            .mapToObj(
                i ->
                    Calls.of(
                        ScalarFunction.EQ_NULL_SAFE,
                        Term.Column.of(both, i),
                        Term.Column.of(both, width + i)))
            .toList();
    return new Joins(left, right, type).on(Calls.combine(ScalarFunction.AND, matches));
  }

  private static Relation numbered(Relation side) {
    List<Term> columns = Selected.terms(side.columns()).stream().map(Operands::comparable).toList();
    AddedColumns added = new AddedColumns(side.plan());
    added.window(
        columns,
        List.of(new SortKey(columns.get(0), true, true)),
        WindowCall.Ranking.ROW_NUMBER,
        "row_number()");
    return side.withNewColumns(added.plan());
  }
}
