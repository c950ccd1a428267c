package dev.millrace.runtime.plan;

import dev.millrace.api.frame.JoinType;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.runtime.plan.RowFlow.Trait;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** Works out the {@link RowFlow} of a join from those of its sides. */
record JoinFlow(Plan.Join join, RowFlow left, RowFlow right) {
  /**
   * @param replaces whether the rows that are written take the place of stored ones
   * @param holdsWholePartitions whether rows that belong together are promised to arrive together
   */
  RowFlow result(boolean replaces, boolean holdsWholePartitions) {
    boolean addedLeft = left.has(Trait.READS_ADDED);
    if (addedLeft == right.has(Trait.READS_ADDED)) {
      return addedLeft && !holdsWholePartitions ? both().with(BatchFault.TWO_ADDED) : both();
    }
    if (replaces && picksAffectedRows(addedLeft)) {
      return addedLeft ? rightShifted() : left;
    }
    RowFlow other = addedLeft ? right : left;
    boolean keepsOther =
        switch (join.type()) {
          case INNER, CROSS -> false;
          case FULL -> true;
          case RIGHT -> addedLeft;
          case LEFT, SEMI, ANTI -> !addedLeft;
        };
    if (keepsOther) {
      return both().with(BatchFault.SNAPSHOT_KEPT);
    }
    return other.has(Trait.READS_WHOLE) ? lookUp(addedLeft) : both();
  }

  /** Added rows are joined to an input that may gain their match later. */
  private RowFlow lookUp(boolean addedLeft) {
    if (join.type() == JoinType.SEMI || (join.type() == JoinType.INNER && !isCross())) {
      return both().with(BatchFault.UNMATCHED);
    }
    if (join.type() == JoinType.ANTI
        || (isCross() && isOneRow(addedLeft ? join.right() : join.left()))) {
      return both();
    }
    BitSet columns = new BitSet();
    columns.set(addedLeft ? width() : 0, addedLeft ? join.schema().size() : width());
    return both().and(RowFlow.of().withLookedUp(columns));
  }

  /** Whether the batch only says which keys of a whole input are to be computed again. */
  private boolean picksAffectedRows(boolean addedLeft) {
    if (!(addedLeft ? right : left).has(Trait.READS_WHOLE)) {
      return false;
    }
    if (join.type() != JoinType.INNER) {
      return join.type() == JoinType.SEMI && !addedLeft;
    }
    Plan keys = addedLeft ? join.left() : join.right();
    int first = addedLeft ? 0 : width();
    return keys instanceof Plan.Aggregate distinct
        && distinct.calls().isEmpty()
        && join.condition().columns().nextClearBit(first) >= first + keys.schema().size();
  }

  private RowFlow both() {
    boolean leftOnly = join.type() == JoinType.SEMI || join.type() == JoinType.ANTI;
    RowFlow flow =
        left.and(
                leftOnly
                    ? new RowFlow(
                        right.without(Trait.HOLDS_OLD_ROWS).traits(),
                        right.faults(),
                        List.of(),
                        new BitSet())
                    : rightShifted())
            .without(Trait.HOLDS_ALL_EARLIER);
    boolean matchesEarlier =
        (left.has(Trait.READS_EARLIER)
                && right.has(Trait.READS_WHOLE)
                && !right.has(Trait.READS_ADDED))
            || (right.has(Trait.READS_EARLIER)
                && left.has(Trait.READS_WHOLE)
                && !left.has(Trait.READS_ADDED));
    if (matchesEarlier) {
      flow = flow.with(Trait.MATCHES_EARLIER);
    }
    boolean dropsLeft = Set.of(JoinType.INNER, JoinType.SEMI).contains(join.type());
    return dropsLeft && Unmatched.fails(join.condition(), flow.lookedUp())
        ? flow.with(BatchFault.UNMATCHED)
        : flow;
  }

  private RowFlow rightShifted() {
    BitSet columns = new BitSet();
    right.lookedUp().stream().forEach(index -> columns.set(index + width()));
    return right.mapGroupings(grouping -> grouping.shifted(width())).withLookedUp(columns);
  }

  private int width() {
    return join.left().schema().size();
  }

  private boolean isCross() {
    return join.condition() instanceof Term.Literal literal && Boolean.TRUE.equals(literal.value());
  }

  private static boolean isOneRow(Plan plan) {
    Plan node = plan;
    while (node instanceof Plan.Project project) {
      node = project.input();
    }
    return node instanceof Plan.Aggregate aggregate && aggregate.keys().isEmpty();
  }
}
