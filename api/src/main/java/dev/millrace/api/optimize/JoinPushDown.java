package dev.millrace.api.optimize;

import dev.millrace.api.frame.JoinType;
import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Shares out the conditions above and in a join between its sides and the join itself, for a join
 * that keeps its place: an outer, semi or anti join, or one whose condition can fail.
 */
final class JoinPushDown {
  private final Plan.Join join;
  private final int leftWidth;
  private final BitSet leftColumns;
  private final BitSet rightColumns;
  private final List<Term> onLeft = new ArrayList<>();
  private final List<Term> onRight = new ArrayList<>();

  JoinPushDown(Plan.Join join) {
    this.join = join;
    this.leftWidth = join.left().schema().size();
    this.leftColumns = Terms.span(0, leftWidth);
    this.rightColumns = Terms.span(leftWidth, leftWidth + join.right().schema().size());
  }

  Step step(List<Term> filters) {
    JoinType type = typeUnder(filters);
    boolean padsLeft = type == JoinType.RIGHT || type == JoinType.FULL;
    boolean padsRight = type == JoinType.LEFT || type == JoinType.FULL;
    List<Term> own =
        distribute(
            Conditions.split(join.condition()), !padsRight && type != JoinType.ANTI, !padsLeft);
    List<Term> above = distribute(filters, !padsLeft, !padsRight);
    if (type == JoinType.INNER) {
      own.addAll(above);
      above.clear();
    }
    return new Step(
        List.of(
            new Step.Input(join.left(), onLeft),
            new Step.Input(
                join.right(),
                onRight.stream().map(term -> Terms.shift(term, -leftWidth)).toList())),
        sides ->
            Conditions.filter(
                new Plan.Join(sides.get(0), sides.get(1), type, Terms.and(own), join.schema()),
                above));
  }

  /** The join's type, less any padding with nulls that the filters would drop again. */
  private JoinType typeUnder(List<Term> filters) {
    boolean needsLeft =
        filters.stream().anyMatch(filter -> Conditions.rejectsNulls(filter, leftColumns));
    boolean needsRight =
        filters.stream().anyMatch(filter -> Conditions.rejectsNulls(filter, rightColumns));
    return switch (join.type()) {
      case INNER, CROSS -> JoinType.INNER;
      case LEFT -> needsRight ? JoinType.INNER : JoinType.LEFT;
      case RIGHT -> needsLeft ? JoinType.INNER : JoinType.RIGHT;
      case FULL ->
          needsLeft
              ? (needsRight ? JoinType.INNER : JoinType.LEFT)
              : (needsRight ? JoinType.RIGHT : JoinType.FULL);
      case SEMI, ANTI -> join.type();
    };
  }

  /**
   * Hands conditions, or what they imply, to the sides that may have them; returns those that stay.
   */
  private List<Term> distribute(List<Term> conditions, boolean toLeft, boolean toRight) {
    List<Term> staying = new ArrayList<>();
    for (Term condition : conditions) {
      if (Fallibility.canFail(condition)) {
        staying.add(condition);
      } else if (toLeft && Terms.readsOnly(condition, leftColumns)) {
        onLeft.add(condition);
      } else if (toRight && Terms.readsOnly(condition, rightColumns)) {
        onRight.add(condition);
      } else {
        staying.add(condition);
        Conditions.implied(condition, leftColumns).filter(implied -> toLeft).ifPresent(onLeft::add);
        Conditions.implied(condition, rightColumns)
            .filter(implied -> toRight)
            .ifPresent(onRight::add);
      }
    }
    return staying;
  }
}
