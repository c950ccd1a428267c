package dev.millrace.api.optimize;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;

/** For each node, the columns that the result depends on. */
public final class NeededColumns {
  private final IdentityHashMap<Plan, BitSet> needed = new IdentityHashMap<>();

  public NeededColumns(Plan root) {
    needed.put(root, Terms.span(0, root.schema().size()));
    List<Plan> nodes = root.nodes();
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Plan node = nodes.get(i);
      Iterator<BitSet> read = ofInputs(node, of(node)).iterator();
      node.inputs()
          .forEach(input -> needed.computeIfAbsent(input, unused -> new BitSet()).or(read.next()));
    }
  }

  public BitSet of(Plan node) {
    return requireNonNull(needed.get(node));
  }

  /** What each input must give for the node's {@code wanted} columns. */
  public static List<BitSet> ofInputs(Plan node, BitSet wanted) {
    BitSet read = node.accept(new Reading(wanted));
    List<BitSet> each = new ArrayList<>();
    int offset = 0;
    for (Plan input : node.inputs()) {
      int width = input.schema().size();
      each.add(read.get(offset, offset + width));
      offset += node instanceof Plan.Union ? 0 : width;
    }
    return each;
  }

  /** The input columns behind a node's {@code wanted} columns, and behind its choice of rows. */
  private record Reading(BitSet wanted) implements Plan.Visitor<BitSet> {
    @Override
    public BitSet scan(Plan.Scan scan) {
      return wanted;
    }

    @Override
    public BitSet held(Plan.Held held) {
      return wanted;
    }

    @Override
    public BitSet project(Plan.Project project) {
      return Terms.columns(wanted.stream().mapToObj(project.terms()::get).toList());
    }

    @Override
    public BitSet filter(Plan.Filter filter) {
      return wantedAnd(filter.terms());
    }

    @Override
    public BitSet join(Plan.Join join) {
      return wantedAnd(join.terms());
    }

    @Override
    public BitSet aggregate(Plan.Aggregate aggregate) {
      List<Term> terms = new ArrayList<>(aggregate.keys());
      wanted.get(terms.size(), aggregate.schema().size()).stream()
          .forEach(call -> terms.addAll(aggregate.calls().get(call).terms()));
      return Terms.columns(terms);
    }

    @Override
    public BitSet window(Plan.Window window) {
      return wantedAnd(window.terms());
    }

    @Override
    public BitSet sort(Plan.Sort sort) {
      return wantedAnd(sort.terms());
    }

    @Override
    public BitSet limit(Plan.Limit limit) {
      return wanted;
    }

    @Override
    public BitSet union(Plan.Union union) {
      return wanted;
    }

    @Override
    public BitSet explode(Plan.Explode explode) {
      return wantedAnd(explode.terms());
    }

    private BitSet wantedAnd(List<Term> terms) {
      BitSet read = Terms.columns(terms);
      read.or(wanted);
      return read;
    }
  }
}
