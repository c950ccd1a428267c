package dev.millrace.sql.relation;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import dev.millrace.api.typing.Calls;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A plan with a variable for each column.
 *
 * <p>The plan never reads an enclosing query's variables. Conditions on those wait in {@code
 * correlation} until the join with that query: for one outer row, the relation is the plan's rows
 * that pass them. An operator that the conditions cannot move past first asks {@link Correlation}
 * to restate them.
 *
 * @param order how a correlated relation is sorted for each outer row
 */
public record Relation(
    Outer outer,
    Plan plan,
    List<Term.Column> variables,
    List<Term> correlation,
    List<SortKey> order) {
  static Relation of(Outer outer, Plan plan, List<Term.Column> variables) {
    return new Relation(outer, plan, variables, List.of(), List.of());
  }

  public Relation filter(Term condition) {
    List<Term> own = new ArrayList<>();
    List<Term> waiting = new ArrayList<>(correlation);
    for (Term part : Conditions.split(condition)) {
      (isLocal(part) ? own : waiting).add(part);
    }
    Plan filtered = own.isEmpty() ? plan : new Plan.Filter(plan, positional(Conditions.all(own)));
    return new Relation(outer, filtered, variables, waiting, order);
  }

  /** Exactly these columns, and after them any that the correlation needs. */
  public Relation select(Map<Term.Column, ? extends Term> columns) {
    Relation input = Correlation.providing(this, columns.values());
    Map<Term.Column, Term> all = new LinkedHashMap<>();
    columns.forEach((variable, term) -> all.put(variable, Correlation.local(input, term)));
    Map<Term.Column, Term.Column> renamed = new HashMap<>();
    UnaryOperator<Term> keep =
        term ->
            term.mapColumns(
                variable -> {
                  if (!input.variables.contains(variable)) {
                    return variable;
                  }
                  // A new name each time, as a WITH query may be joined to itself.
                  Term.Column kept = renamed.computeIfAbsent(variable, outer.variables()::like);
                  all.put(kept, variable);
                  return kept;
                });
    List<Term> conditions = input.correlation.stream().map(keep).toList();
    List<SortKey> keys = input.order.stream().map(key -> key.mapTerm(keep)).toList();
    List<Term> terms = List.copyOf(all.values());
    List<Term.Column> made = List.copyOf(all.keySet());
    Plan projected =
        terms.equals(input.variables)
            ? input.plan
            : new Plan.Project(input.plan, input.positional(terms), schema(made));
    return new Relation(outer, projected, made, conditions, keys);
  }

  /** The plan of a whole query, whose columns have the names of these variables. */
  public Plan result(Map<Term.Column, Term> columns) {
    Relation selected = select(columns);
    Schema named = schema(selected.variables);
    return selected.plan.schema().equals(named)
        ? selected.plan
        : new Plan.Project(plan, positional(variables), named);
  }

  /** These columns as well. */
  public Relation extend(Map<Term.Column, ? extends Term> columns) {
    Map<Term.Column, Term> all = new LinkedHashMap<>();
    variables.forEach(variable -> all.put(variable, variable));
    all.putAll(columns);
    return columns.isEmpty() ? this : select(all);
  }

  /** With no keys, an outer row that has no rows here gets no row; see {@link #withTotals}. */
  public Relation aggregate(
      Map<Term.Column, ? extends Term> keys, Map<Term.Column, AggregateCall> calls) {
    List<Term> read = new ArrayList<>(keys.values());
    calls.values().forEach(call -> read.addAll(call.terms()));
    Relation input = Correlation.providing(this, read);
    Correlation.Keys apart = Correlation.keys(input);
    Relation rows = apart.relation();
    Map<Term.Column, Term> allKeys = new LinkedHashMap<>(keys);
    allKeys.putAll(apart.keys());
    List<Term.Column> made = concat(allKeys.keySet(), calls.keySet());
    Plan grouped =
        new Plan.Aggregate(
            rows.plan,
            allKeys.values().stream().map(rows::resolved).toList(),
            calls.values().stream().map(call -> call.mapTerms(rows::resolved)).toList(),
            schema(made));
    return new Relation(outer, grouped, made, apart.conditions(), List.of());
  }

  /** Aggregates all rows into exactly one, for each outer row. */
  public Relation totals(Map<Term.Column, AggregateCall> calls) {
    Relation grouped = aggregate(Map.of(), calls);
    return grouped.correlation.isEmpty() ? grouped : outer.oneRow().withTotals(this, calls);
  }

  /** Adds to each row the aggregates over the rows that {@code subquery} has for it. */
  public Relation withTotals(Relation subquery, Map<Term.Column, AggregateCall> calls) {
    return Joins.withTotals(this, subquery, calls);
  }

  public Relation window(
      Term.Column result, List<Term> partitionBy, List<SortKey> orderBy, WindowCall call) {
    List<Term> read = concat(partitionBy, call.terms());
    orderBy.forEach(key -> read.add(key.term()));
    Correlation.Keys apart = Correlation.keys(Correlation.providing(this, read));
    Relation rows = apart.relation();
    List<Term> partitions =
        concat(apart.keys().values(), partitionBy).stream().map(rows::resolved).toList();
    List<SortKey> keys = orderBy.stream().map(key -> key.mapTerm(rows::resolved)).toList();
    WindowCall added = call.mapTerms(rows::resolved);
    List<Term.Column> made = concat(rows.variables, List.of(result));
    // Calls over one window share a node, and so one sort.
    Plan windowed =
        rows.plan instanceof Plan.Window last
                && last.partitionBy().equals(partitions)
                && last.orderBy().equals(keys)
                && added.terms().stream()
                    .allMatch(term -> term.columns().length() <= last.input().schema().size())
            ? new Plan.Window(
                last.input(),
                partitions,
                keys,
                concat(last.calls(), List.of(added)),
                rows.schemaWith(result))
            : new Plan.Window(rows.plan, partitions, keys, List.of(added), rows.schemaWith(result));
    return new Relation(outer, windowed, made, rows.correlation, List.of());
  }

  public Relation explode(Term.Column element, Term array, boolean keepEmpty) {
    Relation rows = Correlation.providing(this, List.of(array));
    return new Relation(
        outer,
        new Plan.Explode(rows.plan, rows.resolved(array), keepEmpty, rows.schemaWith(element)),
        concat(rows.variables, List.of(element)),
        rows.correlation,
        List.of());
  }

  public Relation sort(List<SortKey> keys) {
    Relation rows = Correlation.providing(this, keys.stream().map(SortKey::term).toList());
    if (rows.correlation.isEmpty()) {
      return of(
          outer,
          new Plan.Sort(plan, keys.stream().map(key -> key.mapTerm(this::positional)).toList()),
          variables);
    }
    return new Relation(
        outer,
        rows.plan,
        rows.variables,
        rows.correlation,
        keys.stream().map(key -> key.mapTerm(term -> Correlation.local(rows, term))).toList());
  }

  public Relation limit(long offset, long count) {
    if (correlation.isEmpty()) {
      return of(outer, new Plan.Limit(plan, offset, count), variables);
    }
    Term.Column position = outer.variables().create("row_number()", Type.INT);
    Term taken = Calls.of(ScalarFunction.SUBTRACT, position, new Term.Literal(offset, Type.LONG));
    Relation kept =
        numbered(position, List.of(), order)
            .filter(Calls.of(ScalarFunction.GT, position, new Term.Literal(offset, Type.LONG)))
            .filter(Calls.of(ScalarFunction.LE, taken, new Term.Literal(count, Type.LONG)));
    return new Relation(outer, kept.plan, kept.variables, kept.correlation, order);
  }

  /** Numbers the rows of each partition from 1. With no order given, any will do. */
  public Relation numbered(Term.Column position, List<Term> partitionBy, List<SortKey> orderBy) {
    return window(
        position,
        partitionBy,
        orderBy.isEmpty() ? List.of(new SortKey(Conditions.TRUE, true, true)) : orderBy,
        WindowCall.Ranking.ROW_NUMBER);
  }

  /** {@code right} may read this relation's variables, except in a right or full join. */
  public Relation join(JoinType type, Relation right, Term condition) {
    return Joins.join(this, type, right, condition);
  }

  Relation under(Outer other) {
    return new Relation(other, plan, variables, correlation, order);
  }

  boolean isLocal(Term term) {
    return variables.containsAll(Variables.in(term));
  }

  /** A local term as the plan's nodes take it. */
  Term positional(Term term) {
    return term.mapColumns(variable -> Term.Column.of(plan.schema(), variables.indexOf(variable)));
  }

  static Schema schema(List<Term.Column> variables) {
    return new Schema(
        variables.stream().map(variable -> new Field(variable.name(), variable.type())).toList());
  }

  static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  private List<Term> positional(List<? extends Term> terms) {
    return terms.stream().map(this::positional).toList();
  }

  private Term resolved(Term term) {
    return positional(Correlation.local(this, term));
  }

  private Schema schemaWith(Term.Column added) {
    return plan.schema().plus(List.of(new Field(added.name(), added.type())));
  }
}
