package dev.millrace.engine.local.optimize;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/** Leaves out the columns, and the computations behind them, that nothing reads. */
final class Pruning implements Plan.Visitor<Plan> {
  private final BitSet needed;

  private Pruning(BitSet needed) {
    this.needed = needed;
  }

  /** The plan with exactly the columns {@code needed}, in their order. */
  static Plan keep(Plan plan, BitSet needed) {
    return plan.accept(new Pruning(needed));
  }

  @Override
  public Plan scan(Plan.Scan scan) {
    if (scan.source() instanceof SharedResult shared) {
      shared.need(needed);
    }
    return new Plan.Scan(
        new SelectedColumns(scan.source(), positions(needed), schema(scan, needed)));
  }

  @Override
  public Plan held(Plan.Held held) {
    throw new IllegalStateException("Tables become scans before pruning");
  }

  @Override
  public Plan project(Plan.Project project) {
    List<Term> terms = needed.stream().mapToObj(project.terms()::get).toList();
    BitSet read = Terms.columns(terms);
    return projection(
        keep(project.input(), read),
        terms.stream().map(Terms.onto(read)).toList(),
        schema(project, needed));
  }

  @Override
  public Plan filter(Plan.Filter filter) {
    BitSet read = with(needed, filter.terms());
    return narrow(
        new Plan.Filter(keep(filter.input(), read), Terms.onto(read).apply(filter.condition())),
        read,
        needed);
  }

  @Override
  public Plan sort(Plan.Sort sort) {
    if (needed.isEmpty()) {
      return keep(sort.input(), needed);
    }
    BitSet read = with(needed, sort.terms());
    return narrow(
        new Plan.Sort(keep(sort.input(), read), sort.keys()).mapTerms(Terms.onto(read)),
        read,
        needed);
  }

  @Override
  public Plan limit(Plan.Limit limit) {
    return belowProjections(limit, keep(limit.input(), needed));
  }

  @Override
  public Plan union(Plan.Union union) {
    return new Plan.Union(
        union.inputs().stream().map(input -> keep(input, needed)).toList(), schema(union, needed));
  }

  @Override
  public Plan join(Plan.Join join) {
    BitSet read = with(needed, List.of(join.condition()));
    int leftWidth = join.left().schema().size();
    Plan left = keep(join.left(), read.get(0, leftWidth));
    Plan right = keep(join.right(), read.get(leftWidth, Integer.MAX_VALUE));
    BitSet given = read.get(0, join.schema().size());
    return narrow(
        new Plan.Join(
            left,
            right,
            join.type(),
            Terms.onto(read).apply(join.condition()),
            schema(join, given)),
        given,
        needed);
  }

  @Override
  public Plan aggregate(Plan.Aggregate aggregate) {
    int keys = aggregate.keys().size();
    List<AggregateCall> calls =
        needed.get(keys, Integer.MAX_VALUE).stream().mapToObj(aggregate.calls()::get).toList();
    List<Term> terms = new ArrayList<>(aggregate.keys());
    calls.forEach(call -> terms.addAll(call.terms()));
    BitSet read = Terms.columns(terms);
    UnaryOperator<Term> moved = Terms.onto(read);
    BitSet given = Terms.span(0, keys);
    given.or(needed);
    return narrow(
        new Plan.Aggregate(
            keep(aggregate.input(), read),
            aggregate.keys().stream().map(moved).toList(),
            calls.stream().map(call -> call.mapTerms(moved)).toList(),
            schema(aggregate, given)),
        given,
        needed);
  }

  @Override
  public Plan window(Plan.Window window) {
    int width = window.input().schema().size();
    List<WindowCall> calls =
        needed.get(width, Integer.MAX_VALUE).stream().mapToObj(window.calls()::get).toList();
    if (calls.isEmpty()) {
      return keep(window.input(), needed);
    }
    List<Term> terms = new ArrayList<>(window.partitionBy());
    window.orderBy().forEach(key -> terms.add(key.term()));
    calls.forEach(call -> terms.addAll(call.terms()));
    BitSet given = with(needed, terms);
    UnaryOperator<Term> moved = Terms.onto(given);
    return narrow(
        new Plan.Window(
            keep(window.input(), given.get(0, width)),
            window.partitionBy().stream().map(moved).toList(),
            window.orderBy().stream().map(key -> key.mapTerm(moved)).toList(),
            calls.stream().map(call -> call.mapTerms(moved)).toList(),
            schema(window, given)),
        given,
        needed);
  }

  @Override
  public Plan explode(Plan.Explode explode) {
    int width = explode.input().schema().size();
    BitSet given = with(needed, List.of(explode.array()));
    given.set(width);
    return narrow(
        new Plan.Explode(
            keep(explode.input(), given.get(0, width)),
            Terms.onto(given).apply(explode.array()),
            explode.outer(),
            schema(explode, given)),
        given,
        needed);
  }

  /** Cuts a plan that has the columns {@code given} down to those {@code needed}. */
  private static Plan narrow(Plan plan, BitSet given, BitSet needed) {
    int[] all = given.stream().toArray();
    List<Integer> kept =
        needed.stream().mapToObj(column -> Arrays.binarySearch(all, column)).toList();
    return projection(
        plan,
        kept.stream().<Term>map(column -> Term.Column.of(plan.schema(), column)).toList(),
        plan.schema().select(kept));
  }

  /** Puts a limit below projections, where it can meet a sort. */
  private static Plan belowProjections(Plan.Limit limit, Plan input) {
    return input instanceof Plan.Project project
        ? project.withInputs(List.of(belowProjections(limit, project.input())))
        : new Plan.Limit(input, limit.offset(), limit.count());
  }

  /** A projection, folded into the one below where either only passes columns on. */
  private static Plan projection(Plan input, List<Term> terms, Schema schema) {
    if (Terms.areAllColumns(terms, input.schema().size())) {
      return input;
    }
    if (input instanceof Plan.Project below
        && (Terms.asPositions(below.terms()).isPresent()
            || (Terms.asPositions(terms).isPresent()
                && Terms.columns(terms).cardinality() == terms.size()))) {
      return new Plan.Project(
          below.input(),
          terms.stream().map(term -> Terms.inline(term, below.terms())).toList(),
          schema);
    }
    return new Plan.Project(input, terms, schema);
  }

  private static BitSet with(BitSet needed, List<Term> terms) {
    BitSet read = Terms.columns(terms);
    read.or(needed);
    return read;
  }

  private static Schema schema(Plan plan, BitSet columns) {
    return plan.schema().select(positions(columns));
  }

  private static List<Integer> positions(BitSet columns) {
    return columns.stream().boxed().toList();
  }
}
