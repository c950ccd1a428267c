package dev.millrace.api.frame;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.AggregateRules;
import dev.millrace.api.typing.Operands;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Builds one grouping: the aggregate node, and the expressions over its keys and results. */
final class Aggregation {
  /** An output column, whose aggregates see only the rows that pass {@code filter}. */
  record Result(String name, Node node, @Nullable Term filter) {}

  private final Relation input;
  private final Binder rows;
  private final @Nullable GroupingSets sets;
  private final List<Selected> keys = new ArrayList<>();
  private final Map<AggregateCall, Integer> positions = new LinkedHashMap<>();

  Aggregation(Relation input, List<Node> keyNodes, @Nullable IntFunction<GroupingSets> setsOfKeys) {
    this.input = input;
    this.rows = new Binder(input);
    keyNodes.forEach(node -> keys.addAll(rows.select(node)));
    keys.forEach(key -> Operands.comparable(key.term()));
    this.sets = setsOfKeys == null ? null : setsOfKeys.apply(keys.size());
  }

  static Relation distinct(Relation relation) {
    Relation visible = relation.withoutHidden();
    List<Term> keys =
        visible.columns().stream().map(column -> Operands.comparable(column.term())).toList();
    return visible.over(
        new Plan.Aggregate(visible.plan(), keys, List.of(), visible.plan().schema()));
  }

  Binder rows() {
    return rows;
  }

  Relation compute(List<Result> results) {
    results.forEach(result -> collect(result.node(), result.filter()));
    List<Field> fields = new ArrayList<>(Selected.fields(keys));
    positions.keySet().forEach(call -> fields.add(new Field(call.toString(), call.type())));
    AddedColumns repeated = new AddedColumns(rows.plan());
    List<Term> keyTerms = new ArrayList<>(Selected.terms(keys));
    if (sets != null) {
      Term number = repeated.explode(sets.numbers(), false);
      for (int i = 0; i < keys.size(); i++) {
        keyTerms.set(i, sets.masked(keyTerms.get(i), i, number));
      }
      keyTerms.add(number);
      fields.add(keys.size(), new Field("grouping set", Type.INT));
    }
    Plan plan =
        new Plan.Aggregate(
            repeated.plan(), keyTerms, List.copyOf(positions.keySet()), new Schema(fields));

    List<Selected> columns = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      columns.add(keys.get(i).withTerm(Term.Column.of(plan.schema(), i)));
    }
    Schema grouped = plan.schema();
    for (Result result : results) {
      Binder groups =
          new Binder(input.withNewColumns(plan), node -> ofGroup(node, result.filter(), grouped));
      Term term = groups.bind(result.node());
      columns.add(Selected.computed(result.name(), term));
      plan = groups.plan();
    }
    return input.project(plan, columns);
  }

  private void collect(Node node, @Nullable Term filter) {
    if (node.operation() instanceof Operation.Aggregate) {
      positions.putIfAbsent(
          call(node, filter), keys.size() + (sets == null ? 0 : 1) + positions.size());
    } else {
      for (Node operand : node.operands()) {
        collect(operand, filter);
      }
    }
  }

  private AggregateCall call(Node node, @Nullable Term filter) {
    if (node.arguments().stream().anyMatch(argument -> !new Scope(input).holds(argument))) {
      throw new SchemaException(node + " has an aggregate inside an aggregate; use two steps");
    }
    Binder arguments = new Binder(input);
    List<Term> terms = arguments.bind(node.arguments());
    arguments.requireRowWise(node.toString());
    AggregateFunction function = ((Operation.Aggregate) node.operation()).function();
    return Binder.checked(node, () -> AggregateRules.of(function, terms, filter));
  }

  private Optional<Term> ofGroup(Node node, @Nullable Term filter, Schema grouped) {
    if (node.operation() instanceof Operation.Aggregate) {
      return Optional.of(
          Term.Column.of(grouped, requireNonNull(positions.get(call(node, filter)))));
    }
    if (node.operation() == Operation.Plain.GROUPING && sets != null) {
      return Optional.of(grouping(node, sets, Term.Column.of(grouped, keys.size())));
    }
    if (node.operation() instanceof Operation.Positional) {
      throw new SchemaException(
          node
              + " depends on the order of rows: give it a window with over(), or use minBy or maxBy");
    }
    boolean rowWise =
        !node.contains(
            operation ->
                operation instanceof Operation.Aggregate
                    || operation instanceof Operation.Over
                    || operation instanceof Operation.Positional
                    || (operation == Operation.Plain.GROUPING && sets != null)
                    || Binder.explodes(operation));
    return rowWise
        ? Optional.of(overKeys(new Binder(input).bind(node), grouped))
        : Optional.empty();
  }

  private Term grouping(Node node, GroupingSets sets, Term number) {
    if (node.arguments().isEmpty()) {
      return sets.groupingId(keys.size(), number);
    }
    int key = Selected.terms(keys).indexOf(new Binder(input).bind(node.argument(0)));
    if (key < 0) {
      throw new SchemaException(node + " needs one of the keys " + Selected.terms(keys));
    }
    return sets.grouping(key, number);
  }

  private Term overKeys(Term term, Schema grouped) {
    int key = Selected.terms(keys).indexOf(term);
    if (key >= 0 && !(term instanceof Term.Literal)) {
      return Term.Column.of(grouped, key);
    }
    if (term instanceof Term.Column) {
      throw new SchemaException(
          "the column '"
              + term
              + "' is neither grouped nor aggregated; add it to groupBy, or use an aggregate such as max");
    }
    List<Term> arguments = new ArrayList<>();
    for (Term argument : term.arguments()) {
      arguments.add(overKeys(argument, grouped));
    }
    return term.withArguments(arguments);
  }
}
