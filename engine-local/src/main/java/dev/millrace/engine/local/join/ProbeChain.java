package dev.millrace.engine.local.join;

import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.term.Equality;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Streams one input of a {@link JoinGraph} past tables of all the others. */
final class ProbeChain {
  private final List<JoinInput> waiting;
  private final List<Term> conditions;
  private final List<Integer> outputs;
  private final JoinInput streamed;
  private final Map<List<Equality>, Double> rowsPerKey = new HashMap<>();

  /** The graph's columns that the stream has at this point. */
  private List<Integer> layout;

  ProbeChain(JoinGraph graph, JoinInput streamed, List<Integer> outputs) {
    this.waiting = new ArrayList<>(graph.inputs());
    this.conditions = new ArrayList<>(graph.conditions());
    this.outputs = outputs;
    this.streamed = streamed;
    this.layout = streamed.columns().stream().boxed().toList();
    waiting.remove(streamed);
    waiting.sort(Comparator.comparingDouble(JoinInput::size));
  }

  Flow flow(Workers workers) {
    List<HashJoin> joins = new ArrayList<>();
    while (!waiting.isEmpty()) {
      joins.add(next());
    }
    Flow flow = streamed.flow();
    for (HashJoin join : joins) {
      flow = join.probe(flow, workers);
    }
    return flow;
  }

  /** Takes the input that multiplies the rows least; one with no key to the stream comes last. */
  private HashJoin next() {
    JoinInput best = waiting.get(0);
    double least = Double.POSITIVE_INFINITY;
    for (JoinInput input : waiting) {
      List<Equality> keys = keysTo(input);
      if (!keys.isEmpty() && waiting.size() > 1) {
        Double growth = rowsPerKey.get(keys);
        if (growth == null) {
          JoinTable table = table(input);
          if (table.isUnique()) {
            return join(input, table);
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
    return join(best, table(best));
  }

  private List<Equality> keysTo(JoinInput input) {
    return conditions.stream().flatMap(condition -> asKey(condition, input).stream()).toList();
  }

  private Optional<Equality> asKey(Term condition, JoinInput input) {
    return Equality.between(condition, setOf(layout), input.columns());
  }

  private JoinTable table(JoinInput input) {
    return new JoinTable(
        input.rows(),
        keysTo(input).stream()
            .map(
                key ->
                    new Equality(
                        Terms.move(key.left(), layout::indexOf),
                        input.own(key.right()),
                        key.nullSafe()))
            .toList());
  }

  private HashJoin join(JoinInput input, JoinTable table) {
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
    return new HashJoin(
        table,
        both.size() - input.schema().size(),
        Keep.PAIRS,
        Keep.PAIRS,
        residual.stream().map(condition -> Terms.move(condition, both::indexOf)).toList(),
        layout.stream().map(both::indexOf).toList());
  }

  private static BitSet setOf(List<Integer> columns) {
    BitSet set = new BitSet();
    columns.forEach(set::set);
    return set;
  }
}
