package dev.millrace.runtime.maintain;

import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.List;

/** The terms that a join's condition makes equal, each over its own side. */
record JoinKeys(List<Term> left, List<Term> right) {
  static JoinKeys of(Plan.Join join) {
    int width = join.left().schema().size();
    JoinKeys keys = new JoinKeys(new ArrayList<>(), new ArrayList<>());
    for (Term part : Terms.conjuncts(join.condition())) {
      if (Terms.is(part, ScalarFunction.EQ) || Terms.is(part, ScalarFunction.EQ_NULL_SAFE)) {
        for (int first = 0; first < 2; first++) {
          Term left = part.arguments().get(first);
          Term right = part.arguments().get(1 - first);
          if (!left.columns().isEmpty()
              && left.columns().length() <= width
              && right.columns().nextSetBit(0) >= width
              && left.type().equals(right.type())) {
            keys.left.add(left);
            keys.right.add(Terms.shift(right, -width));
          }
        }
      }
    }
    return keys;
  }

  /** The left side is 0. */
  List<Term> of(int side) {
    return side == 0 ? left : right;
  }

  boolean isEmpty() {
    return left.isEmpty();
  }

  /**
   * Whether each row of this side gives its own rows of the result, whatever the side's other rows
   * are.
   */
  static boolean isRowByRow(Plan.Join join, int side) {
    return switch (join.type()) {
      case INNER, CROSS -> true;
      case LEFT, SEMI, ANTI -> side == 0;
      case RIGHT -> side == 1;
      case FULL -> false;
    };
  }
}
