package dev.millrace.api.frame;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Calls;
import dev.millrace.api.typing.NestedRules;
import dev.millrace.api.typing.Widening;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Operations that change a relation's columns. */
final class ColumnOperations {
  private ColumnOperations() {}

  static Relation select(Relation relation, List<Node> nodes) {
    if (nodes.stream().anyMatch(node -> node.contains(Operation.Aggregate.class::isInstance))) {
      return new Aggregation(relation, List.of(), null)
          .compute(
              nodes.stream().map(node -> new Aggregation.Result(node.name(), node, null)).toList());
    }
    Binder binder = new Binder(relation);
    List<Selected> columns = nodes.stream().flatMap(node -> binder.select(node).stream()).toList();
    return project(relation, binder.plan(), columns);
  }

  static Relation withColumns(Relation relation, Map<String, ? extends Expr> expressions) {
    Binder binder = new Binder(relation);
    Scope scope = new Scope(relation);
    List<Selected> columns = relation.columns();
    expressions.forEach(
        (name, expression) -> {
          Selected column = Selected.computed(name, binder.bind((Node) expression));
          if (scope.named(null, name).isEmpty()) {
            columns.add(column);
          } else {
            columns.set(scope.position(name), column);
          }
        });
    return relation.project(binder.plan(), columns);
  }

  static Relation rename(Relation relation, Map<String, String> names) {
    Scope scope = new Scope(relation);
    List<Selected> columns = relation.columns();
    names.forEach(
        (from, to) -> {
          int position = scope.position(from);
          columns.set(position, columns.get(position).named(to));
        });
    Relation renamed = relation.project(relation.plan(), columns);
    for (String name : names.values()) {
      if (new Scope(renamed).named(null, name).size() > 1) {
        throw new SchemaException(
            "cannot rename a column to '" + name + "', as there already is one; drop that first");
      }
    }
    return renamed;
  }

  static Relation renameAll(Relation relation, List<String> names) {
    List<Selected> columns = relation.visibleColumns();
    if (names.size() != columns.size()) {
      throw new SchemaException(
          "toDF got " + names.size() + " names for " + columns.size() + " columns");
    }
    return relation.project(
        relation.plan(),
        IntStream.range(0, names.size())
            .mapToObj(i -> columns.get(i).named(names.get(i)))
            .toList());
  }

  static Relation drop(Relation relation, List<Node> nodes) {
    Scope scope = new Scope(relation);
    Set<Integer> dropped = new HashSet<>();
    for (Node node : nodes) {
      if (node.operation() instanceof Operation.Name name) {
        List<Integer> same = scope.named(null, name.name());
        dropped.addAll(same.isEmpty() ? List.of(scope.position(name.name())) : same);
      } else if (new Binder(relation).bind(node) instanceof Term.Column column) {
        dropped.add(column.index());
      } else {
        throw new SchemaException("drop takes columns, and " + node + " is not one");
      }
    }
    return project(
        relation,
        relation.plan(),
        IntStream.range(0, relation.slots().size())
            .filter(i -> !dropped.contains(i))
            .mapToObj(relation::column)
            .toList());
  }

  /** With no {@code values}, every column that is not an id is one. */
  static Relation unpivot(
      Relation relation, List<Node> ids, List<Node> values, String variableName, String valueName) {
    Binder binder = new Binder(relation);
    List<Selected> columns = new ArrayList<>(ids.stream().map(binder::column).toList());
    List<Term> kept = Selected.terms(columns);
    List<Selected> melted =
        values.isEmpty()
            ? relation.visibleColumns().stream()
                .filter(column -> !kept.contains(column.term()))
                .toList()
            : values.stream().map(binder::column).toList();
    binder.requireRowWise("unpivot");
    List<Term> cells = Binder.checked("unpivot", () -> cells(Selected.terms(melted)));
    List<Term> pairs = new ArrayList<>();
    for (int i = 0; i < cells.size(); i++) {
      pairs.add(
          NestedRules.struct(
              List.of("variable", "value"),
              List.of(new Term.Literal(melted.get(i).name(), Type.STRING), cells.get(i))));
    }
    AddedColumns added = new AddedColumns(relation.plan());
    Term pair = added.explode(Calls.of(ScalarFunction.ARRAY, pairs), false);
    columns.add(Selected.computed(variableName, NestedRules.field(pair, 0)));
    columns.add(Selected.computed(valueName, NestedRules.field(pair, 1)));
    return relation.project(added.plan(), columns);
  }

  private static List<Term> cells(List<Term> values) {
    if (values.isEmpty()) {
      throw new SchemaException("there is no value column");
    }
    List<Term> cells = Widening.unify(values);
    if (!cells.get(0).type().equals(Type.STRING)
        && values.stream().anyMatch(value -> value.type().equals(Type.STRING))) {
      throw new SchemaException(
          "the value columns mix text with other types; cast them to one type");
    }
    return cells;
  }

  private static Relation project(Relation relation, Plan plan, List<Selected> columns) {
    if (columns.stream().allMatch(column -> column.slot().hidden())) {
      throw new SchemaException("a frame needs at least one column");
    }
    return relation.project(plan, columns);
  }
}
