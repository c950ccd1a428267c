package dev.millrace.runtime.maintain;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.optimize.NeededColumns;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import dev.millrace.api.typing.Operands;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What can be told of each node's change without evaluating anything. */
final class Analysis {
  /**
   * @param onlyAdds whether no row can go
   * @param isLinear whether each row comes from one row of one scan
   * @param unrepeatable why evaluating the node again on the same inputs may give other rows, if it
   *     may
   * @param obstacle why its change cannot be worked out, if it cannot
   */
  record Facts(
      boolean changes,
      boolean onlyAdds,
      boolean isLinear,
      @Nullable String unrepeatable,
      @Nullable String obstacle) {
    private static final Facts UNCHANGED = new Facts(false, true, true, null, null);

    private Facts and(Facts other) {
      return new Facts(
          changes || other.changes,
          onlyAdds && other.onlyAdds,
          isLinear && other.isLinear,
          unrepeatable != null ? unrepeatable : other.unrepeatable,
          obstacle != null ? obstacle : other.obstacle);
    }

    /** Why the node's change would not be exact, if it would not. */
    @Nullable String problem() {
      return unrepeatable != null ? unrepeatable : obstacle;
    }
  }

  static final String HAS_MAP = "rows with a map cannot be compared";

  private final IdentityHashMap<Plan, Facts> facts = new IdentityHashMap<>();
  private final Map<Plan.Scan, InputChange> changes;
  private final NeededColumns needed;

  Analysis(Plan root, Map<Plan.Scan, InputChange> changes) {
    this.changes = changes;
    this.needed = new NeededColumns(root);
    for (Plan node : root.nodes()) {
      Facts all =
          node.inputs().stream()
              .map(this::of)
              .reduce(Facts.UNCHANGED, Facts::and)
              .and(node.accept(new Own()));
      facts.put(node, all);
      if (comparesMaps(node)) {
        facts.put(node, all.and(new Facts(true, false, true, null, HAS_MAP)));
      }
    }
  }

  boolean comparesMaps(Plan node) {
    return !of(node).onlyAdds()
        && needed(node).stream().anyMatch(i -> !Operands.isComparable(node.schema().type(i)));
  }

  Facts of(Plan node) {
    return requireNonNull(facts.get(node));
  }

  BitSet needed(Plan node) {
    return needed.of(node);
  }

  InputChange changeOf(Plan.Scan scan) {
    return requireNonNull(changes.get(scan));
  }

  /** What a node adds to the facts of its inputs. */
  private final class Own implements Plan.Visitor<Facts> {
    @Override
    public Facts scan(Plan.Scan scan) {
      InputChange change = changes.get(scan);
      return change == null
          ? Facts.UNCHANGED
          : new Facts(true, change.removed() == null, true, null, null);
    }

    @Override
    public Facts held(Plan.Held held) {
      return new Facts(false, true, false, "it reads an engine's own frame", null);
    }

    @Override
    public Facts project(Plan.Project project) {
      return Facts.UNCHANGED;
    }

    @Override
    public Facts filter(Plan.Filter filter) {
      return Facts.UNCHANGED;
    }

    @Override
    public Facts join(Plan.Join join) {
      boolean byKeys =
          IntStream.range(0, 2)
              .anyMatch(
                  side ->
                      of(join.inputs().get(side)).changes() && !JoinKeys.isRowByRow(join, side));
      return keyed(
          byKeys,
          null,
          JoinKeys.of(join).isEmpty()
              ? "its " + join.type().name().toLowerCase(Locale.ROOT) + " join has no key"
              : null);
    }

    @Override
    public Facts aggregate(Plan.Aggregate aggregate) {
      int keys = aggregate.keys().size();
      String inexact =
          needed(aggregate).get(keys, aggregate.schema().size()).stream()
              .mapToObj(aggregate.calls()::get)
              .filter(Analysis::dependsOnOrder)
              .map(Analysis::inexact)
              .findFirst()
              .orElse(null);
      return keyed(
          of(aggregate.input()).changes(),
          inexact,
          keys == 0 ? "it aggregates all rows into one" : null);
    }

    @Override
    public Facts window(Plan.Window window) {
      return keyed(
          of(window.input()).changes(),
          unrepeatable(window),
          window.partitionBy().isEmpty() ? "a window has no partition" : null);
    }

    @Override
    public Facts sort(Plan.Sort sort) {
      return Facts.UNCHANGED;
    }

    @Override
    public Facts limit(Plan.Limit limit) {
      return new Facts(false, true, false, "it has a limit", null);
    }

    @Override
    public Facts union(Plan.Union union) {
      return Facts.UNCHANGED;
    }

    @Override
    public Facts explode(Plan.Explode explode) {
      return Facts.UNCHANGED;
    }
  }

  private static Facts keyed(
      boolean changes, @Nullable String unrepeatable, @Nullable String obstacle) {
    return new Facts(changes, !changes, false, unrepeatable, changes ? obstacle : null);
  }

  /**
   * Rows that tie may come in any order, which shows unless they are alike in all that is needed.
   */
  private @Nullable String unrepeatable(Plan.Window window) {
    BitSet ordered =
        Terms.columns(
            Stream.concat(
                    window.partitionBy().stream(), window.orderBy().stream().map(SortKey::term))
                .filter(Term.Column.class::isInstance)
                .toList());
    BitSet free = needed(window).get(0, window.input().schema().size());
    window.calls().forEach(call -> free.or(Terms.columns(call.terms())));
    free.andNot(ordered);
    for (WindowCall call : window.calls()) {
      if (call instanceof WindowCall.Framed framed && dependsOnOrder(framed.aggregate())) {
        return inexact(framed.aggregate());
      }
      if (!free.isEmpty() && !treatsTiesAlike(call)) {
        return "a window's order may leave ties";
      }
    }
    return null;
  }

  private static boolean treatsTiesAlike(WindowCall call) {
    if (call instanceof WindowCall.Framed framed) {
      return framed.unit() == WindowCall.Unit.RANGE
          || (framed.start() == WindowCall.Framed.UNBOUNDED_PRECEDING
              && framed.end() == WindowCall.Framed.UNBOUNDED_FOLLOWING);
    }
    return call == WindowCall.Ranking.RANK || call == WindowCall.Ranking.DENSE_RANK;
  }

  private static boolean dependsOnOrder(AggregateCall call) {
    return switch (call.function()) {
      case SUM, AVG, STDDEV_SAMP, STDDEV_POP, VAR_SAMP, VAR_POP, CORR ->
          call.type().kind().isFloating();
      case COUNT,
          COUNT_DISTINCT,
          MIN,
          MAX,
          MIN_BY,
          MAX_BY,
          PERCENTILE,
          COLLECT_LIST,
          COLLECT_SET,
          MODE,
          LISTAGG ->
          false;
    };
  }

  private static String inexact(AggregateCall call) {
    return call + " is rounded, and cannot be taken back exactly";
  }
}
