package dev.millrace.api.optimize;

import dev.millrace.api.frame.JoinType;
import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps an aggregate from computing groups that the join above it will drop, as with a correlated
 * subquery. Where the other side's keys come from a small filtered table, the aggregate's input is
 * first matched against that table.
 */
final class WantedGroups {
  /** The table is read once more, which pays only if it is small and few of its rows are wanted. */
  private static final double LARGEST_SIZE = 0.25;

  private static final double LARGEST_SHARE = 0.1;

  private record Keys(Plan rows, int column) {}

  private final Estimator estimator;
  private final Set<Plan> shared;

  private WantedGroups(Estimator estimator, Set<Plan> shared) {
    this.estimator = estimator;
    this.shared = shared;
  }

  static Plan narrow(Plan plan, Estimator estimator) {
    WantedGroups groups = new WantedGroups(estimator, Sharing.sharedNodes(plan));
    return plan.rewrite(node -> node instanceof Plan.Join join ? groups.narrow(join) : node);
  }

  private Plan narrow(Plan.Join join) {
    if (join.type() != JoinType.INNER && join.type() != JoinType.LEFT) {
      return join;
    }
    int width = join.left().schema().size();
    for (Term condition : Terms.conjuncts(join.condition())) {
      BitSet columns = condition.columns();
      int left = columns.nextSetBit(0);
      int right = columns.length() - 1 - width;
      if (JoinKey.isPartOfOne(condition) && left < width && right >= 0) {
        Optional<Plan> narrowed =
            source(join.left(), left).flatMap(keys -> matching(join.right(), right, keys));
        if (narrowed.isPresent()) {
          return join.withInputs(List.of(join.left(), narrowed.get()));
        }
      }
    }
    return join;
  }

  /** A filtered table that has every value of the column, apart from null. */
  private static Optional<Keys> source(Plan start, int position) {
    Plan plan = start;
    int column = position;
    while (!(plan instanceof Plan.Filter filter && filter.input() instanceof Plan.Scan)) {
      if (plan instanceof Plan.Join join) {
        int width = join.left().schema().size();
        if (join.type() == JoinType.SEMI && join.left() instanceof Plan.Scan) {
          column = matchOf(column, join);
        }
        plan = column < width ? join.left() : join.right();
        column = column < width ? column : column - width;
      } else if (plan instanceof Plan.Project project
          && project.terms().get(column) instanceof Term.Column passed) {
        plan = project.input();
        column = passed.index();
      } else if (plan instanceof Plan.Filter above) {
        plan = above.input();
      } else {
        return Optional.empty();
      }
    }
    return Fallibility.canFail(filter.condition())
        ? Optional.empty()
        : Optional.of(new Keys(plan, column));
  }

  /** The position of a right column that the left one must equal, or else its own. */
  private static int matchOf(int column, Plan.Join join) {
    return Terms.conjuncts(join.condition()).stream()
        .filter(JoinKey::isPartOfOne)
        .map(Term::columns)
        .filter(columns -> columns.get(column) && columns.length() > join.left().schema().size())
        .map(columns -> columns.length() - 1)
        .findFirst()
        .orElse(column);
  }

  /** The plan with only the wanted groups, if it is an aggregate with the column among its keys. */
  private Optional<Plan> matching(Plan plan, int column, Keys keys) {
    if (shared.contains(plan)) {
      return Optional.empty();
    }
    if (plan instanceof Plan.Project project
        && project.input() instanceof Plan.Aggregate
        && project.terms().get(column) instanceof Term.Column passed) {
      return matching(project.input(), passed.index(), keys)
          .map(input -> plan.withInputs(List.of(input)));
    }
    if (!(plan instanceof Plan.Aggregate aggregate)
        || column >= aggregate.keys().size()
        || !(aggregate.keys().get(column) instanceof Term.Column key)) {
      return Optional.empty();
    }
    Plan input = aggregate.input();
    Estimate table = estimator.of(keys.rows());
    if (table.share() > LARGEST_SHARE
        || table.unfiltered() > LARGEST_SIZE * estimator.of(input).unfiltered()) {
      return Optional.empty();
    }
    Term wanted =
        Terms.shift(Term.Column.of(keys.rows().schema(), keys.column()), input.schema().size());
    return Optional.of(
        plan.withInputs(
            List.of(
                new Plan.Join(
                    input,
                    keys.rows(),
                    JoinType.SEMI,
                    Terms.condition(ScalarFunction.EQ, key, wanted),
                    input.schema()))));
  }
}
