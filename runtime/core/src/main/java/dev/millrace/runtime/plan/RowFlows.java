package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.StoreSpec;
import dev.millrace.api.WriteMode;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.plan.BatchRule.Role;
import dev.millrace.runtime.plan.RowFlow.Trait;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Works out the {@link RowFlow} of each node of a plan from those of its inputs. */
final class RowFlows implements Plan.Visitor<RowFlow> {
  private final IdentityHashMap<Plan, RowFlow> flows = new IdentityHashMap<>();
  private final StoreSpec store;
  private final WriteMode mode;
  private final boolean holdsWholePartitions;
  private final boolean opaqueRowsMayBeAdded;

  private RowFlows(StoreSpec store, WriteMode mode, boolean showsAddedRows) {
    this.store = store;
    this.mode = mode;
    holdsWholePartitions = mode == WriteMode.REPLACE_PARTITIONS && store.wholePartitions();
    // Under OVERWRITE they may as well hold the earlier rows.
    opaqueRowsMayBeAdded = !showsAddedRows && mode != WriteMode.OVERWRITE;
  }

  static RowFlow of(Plan plan, StoreSpec store, WriteMode mode, Function<Plan, Role> roles) {
    List<Plan> nodes = plan.nodes();
    RowFlows visitor =
        new RowFlows(store, mode, nodes.stream().map(roles).anyMatch(role -> role == Role.ADDED));
    for (Plan node : nodes) {
      visitor.flows.put(
          node,
          switch (roles.apply(node)) {
            case ADDED -> RowFlow.of(Trait.READS_ADDED);
            case PREVIOUS -> RowFlow.of(Trait.READS_PREVIOUS, Trait.HOLDS_OLD_ROWS);
            case WHOLE -> RowFlow.of(Trait.READS_WHOLE, Trait.HOLDS_OLD_ROWS);
            case EARLIER ->
                RowFlow.of(Trait.READS_EARLIER, Trait.HOLDS_OLD_ROWS, Trait.HOLDS_ALL_EARLIER);
            case OTHER -> node.accept(visitor);
          });
    }
    return visitor.flow(plan);
  }

  private RowFlow flow(Plan node) {
    return requireNonNull(flows.get(node));
  }

  @Override
  public RowFlow scan(Plan.Scan scan) {
    if (scan.source() instanceof MemorySource rows) {
      return rows.rowCount() == 0 ? RowFlow.of() : RowFlow.of(Trait.READS_LITERAL_ROWS);
    }
    return RowFlow.of(Trait.READS_WHOLE);
  }

  /** Rows whose making the engine cannot show, as after a checkpoint. */
  @Override
  public RowFlow held(Plan.Held held) {
    return RowFlow.of(
        opaqueRowsMayBeAdded ? Trait.READS_ADDED : Trait.READS_WHOLE, Trait.HOLDS_OLD_ROWS);
  }

  @Override
  public RowFlow project(Plan.Project project) {
    return computed(flow(project.input()), project.terms(), project);
  }

  private static RowFlow computed(RowFlow input, List<Term> terms, Plan node) {
    return input
        .mapGroupings(grouping -> grouping.through(terms, node.schema()))
        .withLookedUp(
            BatchGrouping.positions(terms, term -> Unmatched.givesNull(term, input.lookedUp())));
  }

  @Override
  public RowFlow filter(Plan.Filter filter) {
    RowFlow flow =
        flow(filter.input())
            .without(Trait.HOLDS_ALL_EARLIER)
            .mapGroupings(grouping -> grouping.filteredBy(filter.condition()));
    return Unmatched.fails(filter.condition(), flow.lookedUp())
        ? flow.with(BatchFault.UNMATCHED)
        : flow;
  }

  @Override
  public RowFlow join(Plan.Join join) {
    return new JoinFlow(join, flow(join.left()), flow(join.right()))
        .result(mode.isKeyed() || mode == WriteMode.REPLACE_PARTITIONS, holdsWholePartitions);
  }

  @Override
  public RowFlow aggregate(Plan.Aggregate aggregate) {
    RowFlow flow = computed(flow(aggregate.input()), aggregate.keys(), aggregate);
    if (aggregate.keys().isEmpty()) {
      flow = flow.without(Trait.HOLDS_ALL_EARLIER);
    }
    List<Term> keys =
        IntStream.range(0, aggregate.keys().size())
            .<Term>mapToObj(index -> Term.Column.of(aggregate.schema(), index))
            .toList();
    return grouped(
        flow,
        new BatchGrouping(
            aggregate.calls().isEmpty() ? BatchFault.DISTINCT : BatchFault.AGGREGATE,
            keys,
            new BitSet()),
        takesLatestRow(aggregate.calls()));
  }

  /** Whether every call takes its value from the row that is last by one and the same order. */
  private boolean takesLatestRow(List<AggregateCall> calls) {
    List<Term> orders = new ArrayList<>();
    for (AggregateCall call : calls) {
      if (call.filter() != null
          || (call.function() != AggregateFunction.MAX
              && call.function() != AggregateFunction.MAX_BY)) {
        return false;
      }
      orders.add(call.arguments().get(call.arguments().size() - 1));
    }
    // A maximum alone is a total, unless the mode orders changes and so keeps the greatest.
    return orders.stream().distinct().count() <= 1
        && (calls.isEmpty()
            || store.keys().orderBy() != null
            || calls.stream().anyMatch(call -> call.function() == AggregateFunction.MAX_BY));
  }

  @Override
  public RowFlow window(Plan.Window window) {
    BitSet ranks = new BitSet();
    if (!holdsWholePartitions) {
      ranks.set(window.input().schema().size(), window.schema().size());
    }
    return grouped(
        flow(window.input()),
        new BatchGrouping(BatchFault.WINDOW, window.partitionBy(), ranks),
        window.calls().stream().allMatch(RowFlows::ranksRows));
  }

  private static boolean ranksRows(WindowCall call) {
    return call instanceof WindowCall.Ranking
        || (call instanceof WindowCall.Framed framed
            && framed.aggregate().function() == AggregateFunction.MAX);
  }

  /** {@code thinsOut} says that the grouping only chooses among each group's rows. */
  private RowFlow grouped(RowFlow input, BatchGrouping grouping, boolean thinsOut) {
    if (!input.has(Trait.READS_ADDED)) {
      return input;
    }
    return holdsWholePartitions || (mode.isKeyed() && thinsOut)
        ? input.with(grouping)
        : input.with(grouping.fault());
  }

  @Override
  public RowFlow sort(Plan.Sort sort) {
    return flow(sort.input());
  }

  @Override
  public RowFlow limit(Plan.Limit limit) {
    if (limit.count() == 0) {
      return RowFlow.of();
    }
    RowFlow flow = flow(limit.input()).without(Trait.HOLDS_ALL_EARLIER);
    return flow.has(Trait.READS_ADDED) ? flow.with(BatchFault.LIMIT) : flow;
  }

  @Override
  public RowFlow union(Plan.Union union) {
    List<RowFlow> inputs = union.inputs().stream().map(this::flow).toList();
    RowFlow flow = inputs.stream().reduce(RowFlow::and).orElseThrow();
    boolean repeats =
        inputs.stream()
            .anyMatch(
                input ->
                    !input.has(Trait.READS_ADDED)
                        && (input.has(Trait.READS_WHOLE) || input.has(Trait.READS_LITERAL_ROWS)));
    return repeats && flow.has(Trait.READS_ADDED) && mode == WriteMode.APPEND
        ? flow.with(BatchFault.UNION)
        : flow;
  }

  @Override
  public RowFlow explode(Plan.Explode explode) {
    RowFlow flow = flow(explode.input());
    return !explode.outer() && Unmatched.givesNull(explode.array(), flow.lookedUp())
        ? flow.with(BatchFault.UNMATCHED)
        : flow;
  }
}
