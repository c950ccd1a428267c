package dev.millrace.api.frame;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Calls;
import dev.millrace.api.typing.Casts;
import dev.millrace.api.typing.JsonRules;
import dev.millrace.api.typing.NestedRules;
import dev.millrace.api.typing.Operands;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The checking step: turns expressions into typed terms over one relation. Windows and explosions
 * add columns, so terms are over {@link #plan()}, which starts with the relation's columns.
 */
final class Binder {
  private final Relation relation;
  private final Scope scope;
  private final Function<Node, Optional<Term>> computed;
  private final AddedColumns added;
  private final Variables variables = new Variables();

  Binder(Relation relation) {
    this(relation, node -> Optional.empty());
  }

  /** {@code computed} answers for the nodes whose values the relation already holds. */
  Binder(Relation relation, Function<Node, Optional<Term>> computed) {
    this(relation, computed, new AddedColumns(relation.plan()));
  }

  Binder(Relation relation, Function<Node, Optional<Term>> computed, AddedColumns added) {
    this.relation = relation;
    this.scope = new Scope(relation);
    this.computed = computed;
    this.added = added;
  }

  Plan plan() {
    return added.plan();
  }

  /** The columns that one argument of {@code select} stands for. */
  List<Selected> select(Node node) {
    if (node.operation() instanceof Operation.Name name) {
      return scope.expand(name.name()).orElseGet(() -> List.of(scope.resolve(name.name())));
    }
    if (explodes(node.operation())) {
      return explode(node);
    }
    return List.of(column(node));
  }

  /** One column, under the name that Spark would give it. */
  Selected column(Node node) {
    Operation operation = node.operation();
    if (operation instanceof Operation.Name name) {
      return scope.resolve(name.name());
    }
    if (operation instanceof Operation.Owned owned) {
      return scope.resolve(owned);
    }
    Node inner = node;
    while (inner.operation() instanceof Operation.Cast) {
      inner = inner.argument(0);
    }
    if (inner.operation() instanceof Operation.Name
        || inner.operation() instanceof Operation.Owned) {
      return Selected.computed(column(inner).name(), bind(node));
    }
    return Selected.computed(node.name(), bind(node));
  }

  Term condition(Node node) {
    Term term = bind(node);
    return checked(node, () -> Operands.condition(term));
  }

  Term key(Node node) {
    return Operands.comparable(bind(node));
  }

  SortKey sortKey(Node node) {
    return node.operation() instanceof Operation.Order order
        ? new SortKey(key(node.argument(0)), order.ascending(), order.nullsFirst())
        : new SortKey(key(node), true, true);
  }

  List<Term> bind(List<Node> nodes) {
    List<Term> terms = new ArrayList<>(nodes.size());
    for (Node node : nodes) {
      terms.add(bind(node));
    }
    return terms;
  }

  Term bind(Node node) {
    Optional<Term> known = known(node);
    if (known.isPresent()) {
      return known.get();
    }
    Operation operation = node.operation();
    if (operation instanceof Operation.Name || operation instanceof Operation.Owned) {
      return column(node).term();
    } else if (operation instanceof Operation.Value value) {
      return value.literal();
    } else if (operation instanceof Operation.Alias) {
      return bind(node.argument(0));
    } else if (operation instanceof Operation.Shorthand shorthand) {
      return bind(shorthand.meaning());
    } else if (operation instanceof Operation.Variable variable) {
      return variables.resolve(variable);
    } else if (operation instanceof Operation.Call call && call.function().bindsVariables()) {
      return variables.bindCall(node, call.function(), this);
    } else if (operation instanceof Operation.Over over) {
      return new WindowBinder(this, added, over.window()).bind(node);
    } else if (operation instanceof Operation.Aggregate) {
      return alreadyAggregated(node);
    } else if (operation == Operation.Plain.STRUCT) {
      return struct(node);
    } else if (explodes(operation)) {
      List<Selected> columns = explode(node);
      return columns.size() == 1 ? columns.get(0).term() : struct(node, columns);
    }
    List<Term> arguments = bind(node.arguments());
    return checked(node, () -> apply(operation, arguments));
  }

  /** Fails if an expression needed more than its own row, where that makes no sense. */
  void requireRowWise(String place) {
    if (plan().schema().size() > relation.slots().size()) {
      throw new SchemaException(
          "a window or explode cannot be used in " + place + "; compute it first with withColumn");
    }
  }

  /** Puts the expression in front of a type rule's complaint. */
  static <T> T checked(Object expression, Supplier<T> rule) {
    try {
      return rule.get();
    } catch (SchemaException e) {
      throw new SchemaException("cannot compute " + expression + ": " + e.getMessage());
    }
  }

  static boolean explodes(Operation operation) {
    return operation == Operation.Plain.EXPLODE || operation == Operation.Plain.EXPLODE_OUTER;
  }

  private Optional<Term> known(Node node) {
    if (!variables.areReadBy(node)) {
      return computed.apply(node);
    }
    Operation operation = node.operation();
    if (operation instanceof Operation.Aggregate
        || operation instanceof Operation.Over
        || explodes(operation)) {
      throw Variables.misplaced();
    }
    return Optional.empty();
  }

  private Term apply(Operation operation, List<Term> arguments) {
    if (operation instanceof Operation.Call call) {
      return Calls.of(call.function(), arguments);
    } else if (operation instanceof Operation.Cast cast) {
      return Casts.cast(cast.function(), arguments.get(0), cast.type());
    } else if (operation instanceof Operation.Rule rule) {
      return rule.term().apply(arguments);
    } else if (operation instanceof Operation.Lambda lambda) {
      return lambda.function().bind(arguments);
    } else if (operation == Operation.Plain.GET_FIELD
        && arguments.get(0).type().kind() != Type.Kind.MAP) {
      return NestedRules.field(arguments.get(0), Operands.constant(arguments.get(1), String.class));
    } else if (operation == Operation.Plain.GET_FIELD || operation == Operation.Plain.GET_ITEM) {
      return NestedRules.item(arguments.get(0), arguments.get(1));
    } else if (operation == Operation.Plain.NOW) {
      return Term.Literal.clock(relation.origins().get(0).opened());
    } else if (operation instanceof Operation.FromJson json) {
      return JsonRules.read(arguments.get(0), json.type());
    } else if (operation == Operation.Plain.GROUPING) {
      throw new SchemaException("it belongs in the agg() of a rollup or a cube");
    } else if (operation instanceof Operation.Order) {
      throw new SchemaException("asc() and desc() belong in orderBy");
    }
    throw new SchemaException(
        "it needs a window, as in .over(Window.partitionBy(...).orderBy(...))");
  }

  /** After {@code agg(sum("x"))}, that same expression means its column. */
  private Term alreadyAggregated(Node node) {
    if (!scope.holds(node)) {
      throw new SchemaException(
          node
              + " is an aggregate: compute it in agg() and use its column, or give it a window with over()");
    }
    return scope.resolve(node.name()).term();
  }

  private Term struct(Node node) {
    List<Selected> fields = new ArrayList<>();
    for (Node argument : node.arguments()) {
      Optional<Term> known = known(argument);
      fields.addAll(
          known.isPresent()
              ? List.of(Selected.computed(argument.name(), known.get()))
              : select(argument));
    }
    return struct(node, fields);
  }

  private static Term struct(Node node, List<Selected> fields) {
    return checked(
        node,
        () ->
            NestedRules.struct(
                fields.stream().map(Selected::name).toList(), Selected.terms(fields)));
  }

  private List<Selected> explode(Node node) {
    Term container = bind(node.argument(0));
    boolean outer = node.operation() == Operation.Plain.EXPLODE_OUTER;
    if (container.type() instanceof Type.MapOf) {
      Term key = added.explode(Calls.of(ScalarFunction.MAP_KEYS, container), outer);
      return List.of(
          Selected.computed("key", key),
          Selected.computed("value", Calls.of(ScalarFunction.ELEMENT_AT, container, key)));
    }
    return List.of(Selected.computed("col", checked(node, () -> added.explode(container, outer))));
  }
}
