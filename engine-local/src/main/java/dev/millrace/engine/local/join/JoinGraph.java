package dev.millrace.engine.local.join;

import dev.millrace.api.frame.JoinType;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * Adjacent inner joins as one set of inputs and conditions, which can be joined in any order. A
 * column is known by its position among the columns of all inputs.
 */
final class JoinGraph {
  private final JoinContext context;
  private final List<JoinInput> inputs = new ArrayList<>();
  private final List<Term> conditions = new ArrayList<>();
  private final List<Integer> columns;
  private int width;

  JoinGraph(Plan.Join join, JoinContext context) {
    this.context = context;
    this.columns = addJoin(join);
  }

  List<JoinInput> inputs() {
    return inputs;
  }

  List<Term> conditions() {
    return conditions;
  }

  /** The graph's column behind a column of the topmost join. */
  int column(int ofJoin) {
    return columns.get(ofJoin);
  }

  /** The columns that equal {@code column} in every row of the result, itself included. */
  BitSet equalTo(int column) {
    BitSet equal = Terms.span(column, column + 1);
    int known = 0;
    while (known < equal.cardinality()) {
      known = equal.cardinality();
      for (Term condition : conditions) {
        if (Terms.is(condition, ScalarFunction.EQ)
            && Terms.asPositions(condition.arguments()).isPresent()
            && condition.columns().intersects(equal)) {
          equal.or(condition.columns());
        }
      }
    }
    return equal;
  }

  private List<Integer> addJoin(Plan.Join join) {
    // A condition that can fail must meet only the rows that the joins below it let through.
    boolean guarded = Fallibility.canFail(join.condition());
    List<Integer> own = new ArrayList<>();
    for (Plan side : join.inputs()) {
      own.addAll(guarded ? addInput(side) : add(side));
    }
    Terms.conjuncts(join.condition())
        .forEach(condition -> conditions.add(Terms.move(condition, own::get)));
    return own;
  }

  private List<Integer> add(Plan plan) {
    if (isMovable(plan)) {
      return addJoin((Plan.Join) plan);
    }
    if (plan instanceof Plan.Project project && isMovable(project.input())) {
      Optional<List<Integer>> passed = Terms.asPositions(project.terms());
      if (passed.isPresent()) {
        return passed.get().stream().map(add(project.input())::get).toList();
      }
    }
    return addInput(plan);
  }

  private static boolean isMovable(Plan plan) {
    return plan instanceof Plan.Join join
        && join.type() == JoinType.INNER
        && !Fallibility.canFail(join.condition());
  }

  private List<Integer> addInput(Plan plan) {
    JoinInput input = new JoinInput(plan, width, context);
    inputs.add(input);
    width = input.end();
    return input.columns().stream().boxed().toList();
  }
}
