package dev.millrace.engine.local.join;

import dev.millrace.api.batch.Vector;
import dev.millrace.api.optimize.KeyFilter;
import dev.millrace.api.optimize.KeySet;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.spill.Holdings;
import java.util.BitSet;
import java.util.List;

/**
 * Runs adjacent inner joins together. The inputs are read from the smallest up, and the keys of
 * each thin out those that follow. The largest is then streamed past the others, in an order that
 * rests on their real sizes and not on estimates.
 */
public final class InnerJoins {
  private final JoinGraph graph;
  private final Holdings holdings;

  public InnerJoins(Plan.Join join, JoinContext context) {
    this.graph = new JoinGraph(join, context);
    this.holdings = context.holdings();
  }

  /** The columns {@code outputs} of the join. The filters are on all its columns. */
  public Flow flow(List<Integer> outputs, List<KeyFilter> filters) {
    for (KeyFilter filter : filters) {
      BitSet equal = graph.equalTo(graph.column(filter.column()));
      graph.inputs().forEach(input -> restrict(input, equal, filter.keys()));
    }
    JoinInput streamed = JoinInput.loadAllButLargest(graph.inputs(), this::restrictOthers);
    if (streamed.isEmpty()) {
      return Flow.EMPTY;
    }
    return new ProbeChain(graph, streamed, outputs.stream().map(graph::column).toList())
        .flow(holdings);
  }

  /** Tells the inputs yet to be read which keys can match, and returns whether any can. */
  private boolean restrictOthers(JoinInput loaded) {
    BitSet keys = Terms.columns(graph.conditions());
    keys.and(loaded.columns());
    for (int column : keys.stream().toArray()) {
      Vector values = loaded.rows().column(column - loaded.offset());
      BitSet equal = graph.equalTo(column);
      KeySet set = null;
      for (JoinInput other : graph.inputs()) {
        if (!other.isLoaded() && other.columns().intersects(equal)) {
          other.expectShareOf(loaded);
          if (KeySet.canHold(values.type())) {
            set = set == null ? KeySet.of(values) : set;
            restrict(other, equal, set);
          }
        }
      }
    }
    return loaded.rows().rows() > 0;
  }

  private static void restrict(JoinInput input, BitSet columns, KeySet keys) {
    input.restrict(columns.stream().mapToObj(column -> new KeyFilter(column, keys)).toList());
  }
}
