package dev.millrace.runtime.maintain;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.AggregateRules;
import dev.millrace.api.typing.Calls;
import dev.millrace.api.typing.Casts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Changes as plans with one more column, the weight: how many copies of the row came or, when
 * negative, went.
 */
final class Weights {
  private static final Field WEIGHT = new Field("__weight", Type.LONG);
  private static final Term ZERO = new Term.Literal(0L, Type.LONG);

  private Weights() {}

  static Plan added(Plan rows) {
    return with(
        rows, Terms.allColumns(rows.schema()), rows.schema(), new Term.Literal(1L, Type.LONG));
  }

  static Plan removed(Plan rows) {
    return with(
        rows, Terms.allColumns(rows.schema()), rows.schema(), new Term.Literal(-1L, Type.LONG));
  }

  /** The terms as the columns of {@code schema}, and then the weight. */
  static Plan with(Plan input, List<Term> terms, Schema schema, Term weight) {
    return new Plan.Project(
        input,
        Stream.concat(terms.stream(), Stream.of(weight)).toList(),
        schema.plus(List.of(WEIGHT)));
  }

  static Plan none(Schema schema) {
    return Evaluation.noRows(schema.plus(List.of(WEIGHT)));
  }

  static Term weight(Plan change) {
    return Term.Column.of(change.schema(), change.schema().size() - 1);
  }

  static Plan sum(List<Plan> changes) {
    List<Plan> some = changes.stream().filter(change -> !Evaluation.isKnownEmpty(change)).toList();
    Schema schema = changes.get(0).schema();
    if (some.size() == 1) {
      Plan only = some.get(0);
      return only.schema().equals(schema)
          ? only
          : new Plan.Project(only, Terms.allColumns(only.schema()), schema);
    }
    return some.isEmpty() ? changes.get(0) : new Plan.Union(some, schema);
  }

  /** What turns the rows {@code before} into those {@code after}, in the needed columns. */
  static Plan difference(Plan after, Plan before, BitSet needed) {
    return net(sum(List.of(added(after), removed(before))), needed);
  }

  static Plan negated(Plan change) {
    Schema schema = rows(change).schema();
    return with(
        change, Terms.allColumns(schema), schema, Calls.of(ScalarFunction.NEGATE, weight(change)));
  }

  static Plan removals(Plan change) {
    return new Plan.Filter(change, Calls.of(ScalarFunction.LT, weight(change), ZERO));
  }

  /** The rows of a change whose weights are all 1. */
  static Plan rows(Plan change) {
    return withoutLast(change, 1);
  }

  /** As many copies of each row as its weight, which is positive, says. */
  static Plan copies(Plan change) {
    return rows(singly(change));
  }

  /** Each row as often as its weight says, which then counts by its sign alone. */
  static Plan singly(Plan change) {
    Term numbers =
        Calls.of(
            ScalarFunction.SEQUENCE,
            new Term.Literal(1L, Type.LONG),
            Calls.of(ScalarFunction.ABS, weight(change)));
    return withoutLast(
        new Plan.Explode(change, numbers, false, change.schema().plus(List.of(WEIGHT))), 1);
  }

  /** Each distinct row once, unless its weights cancel. Columns that are not needed become null. */
  static Plan net(Plan change, BitSet needed) {
    Schema schema = rows(change).schema();
    List<Term> keys = new ArrayList<>(Terms.columnsAt(schema, needed.stream().boxed().toList()));
    List<Term> values = List.copyOf(keys);
    values.stream()
        .filter(value -> hasFloats(value.type()))
        .map(Weights::signOfZero)
        .forEach(keys::add);
    List<AggregateCall> calls = new ArrayList<>();
    List<Term> outputs =
        new ArrayList<>(
            schema.fields().stream().map(field -> new Term.Literal(null, field.type())).toList());
    for (int i = 0; i < values.size(); i++) {
      Term.Column value = (Term.Column) values.get(i);
      outputs.set(
          value.index(),
          new Term.Column(
              hasFloats(value.type()) ? keys.size() + calls.size() : i,
              value.name(),
              value.type()));
      if (hasFloats(value.type())) {
        calls.add(AggregateRules.of(AggregateFunction.MIN, List.of(value), null));
      }
    }
    calls.add(AggregateRules.of(AggregateFunction.SUM, List.of(weight(change)), null));
    Plan totals = grouped(change, keys, calls);
    return with(
        new Plan.Filter(totals, Calls.of(ScalarFunction.NE, weight(totals), ZERO)),
        outputs,
        schema,
        weight(totals));
  }

  static Plan grouped(Plan input, List<Term> keys, List<AggregateCall> calls) {
    return new Plan.Aggregate(
        input,
        keys,
        calls,
        unnamed(
            Stream.concat(keys.stream().map(Term::type), calls.stream().map(AggregateCall::type))
                .toList()));
  }

  static Schema unnamed(List<Type> types) {
    return new Schema(
        IntStream.range(0, types.size()).mapToObj(i -> new Field("_" + i, types.get(i))).toList());
  }

  /** Grouping takes -0.0 for 0.0, and their texts differ. */
  private static Term signOfZero(Term value) {
    Term text = Casts.to(value, Type.STRING);
    return value.type().kind().isNested()
        ? text
        : Calls.of(ScalarFunction.CASE, Calls.of(ScalarFunction.EQ, value, ZERO), text);
  }

  private static boolean hasFloats(Type type) {
    if (type instanceof Type.Struct struct) {
      return struct.fields().stream().anyMatch(field -> hasFloats(field.type()));
    }
    return type instanceof Type.ArrayOf array
        ? hasFloats(array.element())
        : type.kind().isFloating();
  }

  private static Plan withoutLast(Plan plan, int columns) {
    List<Integer> kept = IntStream.range(0, plan.schema().size() - columns).boxed().toList();
    return new Plan.Project(plan, Terms.columnsAt(plan.schema(), kept), plan.schema().select(kept));
  }
}
