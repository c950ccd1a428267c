package dev.millrace.engine.local.join;

import dev.millrace.api.batch.Vector;
import dev.millrace.api.optimize.KeyFilter;
import dev.millrace.api.optimize.KeySet;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.expression.Kernels;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.term.Equality;
import java.util.ArrayList;
import java.util.List;

/** Runs an outer, semi or anti join, with the table on whichever side is smaller. */
public final class SidedJoin {
  private final Plan.Join join;
  private final JoinContext context;
  private final JoinInput left;
  private final JoinInput right;

  public SidedJoin(Plan.Join join, JoinContext context) {
    this.join = join;
    this.context = context;
    this.left = new JoinInput(join.left(), 0, context);
    this.right = new JoinInput(join.right(), left.end(), context);
  }

  /** The columns {@code outputs} of the join. The filters are on all its columns. */
  public Flow flow(List<Integer> outputs, List<KeyFilter> filters) {
    for (JoinInput side : List.of(left, right)) {
      // Dropping a row of the side that gets padded would turn its pairs into padded rows.
      if (keep(other(side)) != Keep.OUTER) {
        side.restrict(filters);
      }
    }
    JoinInput probe = JoinInput.loadAllButLargest(List.of(left, right), this::restrictOther);
    JoinInput build = other(probe);
    if (left.isEmpty() || right.isEmpty()) {
      if (!keep(left.isEmpty() ? right : left).keepsUnmatched()) {
        return Flow.EMPTY;
      }
    }
    List<Equality> keys = new ArrayList<>();
    List<Term> residual = new ArrayList<>();
    for (Term condition : Terms.conjuncts(join.condition())) {
      Equality.between(condition, probe.columns(), build.columns())
          .ifPresentOrElse(
              key ->
                  keys.add(
                      new Equality(probe.own(key.left()), build.own(key.right()), key.nullSafe())),
              () -> residual.add(Terms.move(condition, column -> positionOf(column, probe))));
    }
    BinaryJoin binary =
        new BinaryJoin(
            new BinaryJoin.Side(probe.schema(), keep(probe)),
            new BinaryJoin.Side(build.schema(), keep(build)),
            keys,
            residual,
            outputs.stream().map(column -> positionOf(column, probe)).toList());
    return build.isSpilled()
        ? binary.spilled(build.spilled(), probe::flow, context.holdings())
        : binary.inMemory(new JoinTable(build.rows(), keys), probe::flow, context.holdings());
  }

  /** Tells the other side which keys can match, and returns whether it is still needed. */
  private boolean restrictOther(JoinInput loaded) {
    JoinInput other = other(loaded);
    if (other.isLoaded() || keep(other).keepsUnmatched()) {
      return true;
    }
    for (Term condition : Terms.conjuncts(join.condition())) {
      Equality key = Equality.between(condition, loaded.columns(), other.columns()).orElse(null);
      if (key != null
          && !key.nullSafe()
          && key.right() instanceof Term.Column column
          && KeySet.canHold(column.type())
          && !loaded.isEmpty()) {
        Vector values = Kernels.compile(loaded.own(key.left())).evaluate(loaded.rows());
        other.restrict(List.of(new KeyFilter(column.index(), KeySet.of(values))));
      }
    }
    return !loaded.isEmpty();
  }

  /** Where a column of the join is, when the probe side's come first. */
  private int positionOf(int column, JoinInput probe) {
    if (probe.equals(left)) {
      return column;
    }
    return column < left.end() ? column + right.schema().size() : column - left.end();
  }

  private JoinInput other(JoinInput side) {
    return side.equals(left) ? right : left;
  }

  private Keep keep(JoinInput side) {
    return side.equals(left) ? Keep.ofLeft(join.type()) : Keep.ofRight(join.type());
  }
}
