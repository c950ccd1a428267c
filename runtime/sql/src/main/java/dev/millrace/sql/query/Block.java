package dev.millrace.sql.query;

import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import dev.millrace.sql.relation.Conditions;
import dev.millrace.sql.relation.Relation;
import dev.millrace.sql.relation.Rows;
import dev.millrace.sql.relation.Variables;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one {@code SELECT} as its clauses change them. Checking an expression only names its
 * {@link Derived} values; each is added to the rows when a clause first needs it.
 */
final class Block {
  private final Variables variables;
  private final Set<Term.Column> inputs;
  private final Map<Term.Column, Derived> derived = new LinkedHashMap<>();
  private final Map<Derived, Term.Column> named = new HashMap<>();
  private final Set<Term.Column> added = new HashSet<>();
  private @Nullable Groups groups;
  private Rows rows;

  Block(Table input, Variables variables) {
    this.variables = variables;
    this.rows = input.rows();
    this.inputs = Variables.in(input.scope().columns().stream().map(Column::term).toList());
  }

  Rows rows() {
    return rows;
  }

  void setRows(Rows other) {
    rows = other;
  }

  void then(UnaryOperator<Relation> step) {
    rows = rows.then(step);
  }

  Variables variables() {
    return variables;
  }

  /** The variable that will hold the value. */
  Term.Column derive(Derived value, String name, Type type) {
    Term.Column variable = named.computeIfAbsent(value, unused -> variables.create(name, type));
    derived.put(variable, value);
    return variable;
  }

  Optional<Derived> derivation(Term term) {
    return term instanceof Term.Column variable
        ? Optional.ofNullable(derived.get(variable))
        : Optional.empty();
  }

  /** Whether the variable is this block's, and not that of a query around it. */
  boolean owns(Term.Column variable) {
    return inputs.contains(variable) || derived.containsKey(variable);
  }

  /** The derived values of one kind, by variable. */
  <D extends Derived> Map<Term.Column, D> all(Class<D> kind) {
    Map<Term.Column, D> found = new LinkedHashMap<>();
    derived.forEach(
        (variable, value) -> {
          if (kind.isInstance(value)) {
            found.put(variable, kind.cast(value));
          }
        });
    return found;
  }

  /** Whether the term needs a derived value of this kind, directly or through others. */
  boolean uses(Term term, Class<? extends Derived> kind) {
    return Variables.in(term).stream()
        .map(derived::get)
        .filter(Objects::nonNull)
        .anyMatch(
            value ->
                kind.isInstance(value)
                    || value.terms().stream().anyMatch(operand -> uses(operand, kind)));
  }

  /** From now on there is one row for each group. */
  void grouped(Groups made, Collection<Term.Column> aggregates) {
    groups = made;
    added.clear();
    added.addAll(aggregates);
  }

  /** The term over the present rows, to which whatever it needs has been added. */
  Term prepare(Term given) {
    Term term = groups == null ? given : groups.over(given, this);
    for (Term.Column variable : Variables.in(term)) {
      Derived value = derived.get(variable);
      if (value != null && added.add(variable)) {
        add(variable, value);
      }
    }
    return term;
  }

  List<Term> prepare(List<Term> terms) {
    return terms.stream().map(this::prepare).toList();
  }

  /** Plain conditions come first, so that engines find them directly above the joins. */
  void filter(Term condition) {
    Map<Boolean, List<Term>> parts =
        Conditions.split(condition).stream()
            .collect(Collectors.partitioningBy(part -> uses(part, Derived.Subquery.class)));
    // A filter would take rows from the windows of the parts that follow it.
    parts.getOrDefault(true, List.of()).stream()
        .filter(part -> uses(part, Derived.Windowed.class))
        .forEach(this::prepare);
    keep(Conditions.all(parts.getOrDefault(false, List.of())));
    for (Term part : parts.getOrDefault(true, List.of())) {
      boolean negated = Conditions.is(part, ScalarFunction.NOT);
      Term test = negated ? part.arguments().get(0) : part;
      if (derivation(test).orElse(null) instanceof Derived.Subquery subquery
          && subquery.form() != Derived.Subquery.Form.SCALAR
          && !added.contains(test)) {
        Subqueries join = join(subquery);
        rows = negated ? join.rowsWithout(rows) : join.rowsWith(rows);
      } else {
        keep(part);
      }
    }
  }

  private void keep(Term condition) {
    Term prepared = prepare(condition);
    if (!prepared.equals(Conditions.TRUE)) {
      then(relation -> relation.filter(prepared));
    }
  }

  private void add(Term.Column variable, Derived value) {
    if (value instanceof Derived.Windowed window) {
      List<Term> partitionBy = prepare(window.partitionBy());
      List<SortKey> orderBy =
          window.orderBy().stream().map(key -> key.mapTerm(this::prepare)).toList();
      WindowCall call = window.call().mapTerms(this::prepare);
      then(relation -> relation.window(variable, partitionBy, orderBy, call));
    } else if (value instanceof Derived.Element element) {
      Term array = prepare(element.array());
      then(relation -> relation.explode(variable, array, element.keepEmpty()));
    } else if (value instanceof Derived.Subquery subquery) {
      Subqueries join = join(subquery);
      rows = join.addValue(rows, variable);
    } else if (!(value instanceof Derived.Repetition)) {
      throw new SchemaException(
          value instanceof Derived.Aggregate
              ? "the aggregate " + variable + " cannot be used here"
              : "grouping needs GROUP BY with ROLLUP, CUBE or GROUPING SETS");
    }
  }

  /** After grouping, the columns that a subquery reads are in other variables. */
  private Subqueries join(Derived.Subquery subquery) {
    Map<Term.Column, Term> moved = new LinkedHashMap<>();
    for (Term.Column variable : subquery.outer()) {
      Term now = prepare(variable);
      if (!now.equals(variable) && added.add(variable)) {
        moved.put(variable, now);
      }
    }
    then(relation -> relation.extend(moved));
    return new Subqueries(subquery.form(), subquery.table(), prepare(subquery.row()), variables);
  }
}
