package dev.millrace.engine.local.join;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.spill.Holdings;
import dev.millrace.engine.local.term.Equality;
import dev.millrace.engine.local.term.Projection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Streams one input of a {@link JoinGraph} past tables of all the others. */
final class ProbeChain {
  private final List<JoinInput> waiting;
  private final List<Term> conditions;
  private final List<Integer> outputs;
  private final JoinInput streamed;
  private final Schema all;
  private final Map<List<Equality>, Double> rowsPerKey = new HashMap<>();

  /** The graph's columns that the stream has at this point. */
  private List<Integer> layout;

  ProbeChain(JoinGraph graph, JoinInput streamed, List<Integer> outputs) {
    this.waiting = new ArrayList<>(graph.inputs());
    this.conditions = new ArrayList<>(graph.conditions());
    this.outputs = outputs;
    this.streamed = streamed;
    this.all =
        new Schema(
            graph.inputs().stream().flatMap(input -> input.schema().fields().stream()).toList());
    this.layout = streamed.columns().stream().boxed().toList();
    waiting.remove(streamed);
    waiting.sort(Comparator.comparingDouble(JoinInput::size));
  }

  Flow flow(Holdings holdings) {
    Supplier<Flow> flow = streamed::flow;
    while (!waiting.isEmpty()) {
      flow = next(flow, holdings);
    }
    return flow.get();
  }

  /**
   * Adds the input that multiplies the rows least. One that has spilled comes after those in
   * memory, and one with no key to the stream comes last.
   */
  private Supplier<Flow> next(Supplier<Flow> stream, Holdings holdings) {
    JoinInput best = waiting.get(0);
    double least = Double.POSITIVE_INFINITY;
    for (JoinInput input : waiting) {
      List<Equality> keys = keysTo(input);
      if (!keys.isEmpty() && waiting.size() > 1) {
        Double growth = input.isSpilled() ? Double.valueOf(Double.MAX_VALUE) : rowsPerKey.get(keys);
        if (growth == null) {
          JoinTable table = table(input);
          if (table.isUnique()) {
            BinaryJoin join = join(input);
            return () -> join.inMemory(table, stream, holdings);
          }
          growth = table.rowsPerKey();
          rowsPerKey.put(keys, growth);
        }
        if (growth < least) {
          best = input;
          least = growth;
        }
      }
    }
    JoinInput chosen = best;
    JoinTable table = chosen.isSpilled() ? null : table(chosen);
    BinaryJoin join = join(chosen);
    return () ->
        table == null
            ? join.spilled(chosen.spilled(), stream, holdings)
            : join.inMemory(table, stream, holdings);
  }

  private List<Equality> keysTo(JoinInput input) {
    return conditions.stream().flatMap(condition -> asKey(condition, input).stream()).toList();
  }

  private Optional<Equality> asKey(Term condition, JoinInput input) {
    return Equality.between(condition, setOf(layout), input.columns());
  }

  private JoinTable table(JoinInput input) {
    return new JoinTable(input.rows(), ownKeysTo(input));
  }

  private List<Equality> ownKeysTo(JoinInput input) {
    return keysTo(input).stream()
        .map(
            key ->
                new Equality(
                    Terms.move(key.left(), layout::indexOf),
                    input.own(key.right()),
                    key.nullSafe()))
        .toList();
  }

  private BinaryJoin join(JoinInput input) {
    List<Equality> keys = ownKeysTo(input);
    Schema stream = Projection.schemaOf(Terms.columnsAt(all, layout));
    waiting.remove(input);
    conditions.removeIf(condition -> asKey(condition, input).isPresent());
    List<Integer> both = Stream.concat(layout.stream(), input.columns().stream().boxed()).toList();
    BitSet present = setOf(both);
    List<Term> residual =
        conditions.stream().filter(condition -> Terms.readsOnly(condition, present)).toList();
    conditions.removeIf(condition -> Terms.readsOnly(condition, present));
    BitSet needed = Terms.columns(conditions);
    needed.or(setOf(outputs));
    layout = waiting.isEmpty() ? outputs : both.stream().filter(needed::get).toList();
    return new BinaryJoin(
        new BinaryJoin.Side(stream, Keep.PAIRS),
        new BinaryJoin.Side(input.schema(), Keep.PAIRS),
        keys,
        residual.stream().map(condition -> Terms.move(condition, both::indexOf)).toList(),
        layout.stream().map(both::indexOf).toList());
  }

  private static BitSet setOf(List<Integer> columns) {
    BitSet set = new BitSet();
    columns.forEach(set::set);
    return set;
  }
}
