package dev.millrace.runtime.maintain;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.typing.AggregateRules;
import dev.millrace.api.typing.Calls;
import dev.millrace.api.typing.Casts;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate's partial results: for each group its keys, its number of rows, and the parts from
 * which each call is finished, such as a sum and a count for an average.
 */
final class GroupTotals implements Summary {
  private static final Term ZERO = new Term.Literal(0L, Type.LONG);

  private final Plan.Aggregate aggregate;
  private final int keys;
  private final List<AggregateCall> parts = new ArrayList<>();
  private final List<Term> finished = new ArrayList<>();
  private final Plan definition;

  GroupTotals(Plan.Aggregate aggregate, BitSet needed) {
    this.aggregate = aggregate;
    this.keys = aggregate.keys().size();
    part(AggregateFunction.COUNT, List.of(), null);
    for (int column = 0; column < aggregate.schema().size(); column++) {
      Type type = aggregate.schema().type(column);
      finished.add(
          column < keys
              ? new Term.Column(column, "_" + column, type)
              : needed.get(column)
                  ? finish(aggregate.calls().get(column - keys))
                  : new Term.Literal(null, type));
    }
    this.definition = Weights.grouped(aggregate.input(), aggregate.keys(), parts);
  }

  private Term finish(AggregateCall call) {
    if (call.function() != AggregateFunction.SUM && call.function() != AggregateFunction.AVG) {
      return part(call);
    }
    boolean isSum = call.function() == AggregateFunction.SUM;
    List<Term> value = isSum ? call.arguments() : List.of(exactly(call.arguments().get(0)));
    Term sum = isSum ? part(call) : part(AggregateFunction.SUM, value, call.filter());
    Term count = part(AggregateFunction.COUNT, List.of(nullAlike(value.get(0))), call.filter());
    Term result = isSum ? sum : quotient(sum, count, call.type());
    return Calls.of(ScalarFunction.CASE, Calls.of(ScalarFunction.GT, count, ZERO), result);
  }

  /** An average takes whole numbers as doubles, whose sum could not be taken back. */
  private static Term exactly(Term value) {
    if (!Terms.is(value, ScalarFunction.CAST) || !value.type().equals(Type.DOUBLE)) {
      return value;
    }
    Term given = value.arguments().get(0);
    return switch (given.type().kind()) {
      case BYTE, SHORT, INT -> given;
      case LONG -> Casts.to(given, Type.decimal(20, 0));
      default -> value;
    };
  }

  /** A term that is null in the same rows, and spares the arithmetic. */
  private static Term nullAlike(Term value) {
    List<Term> operands = new ArrayList<>();
    Deque<Term> open = new ArrayDeque<>(List.of(value));
    while (!open.isEmpty()) {
      Term term = open.pop();
      if (Stream.of(ScalarFunction.ADD, ScalarFunction.SUBTRACT, ScalarFunction.MULTIPLY)
              .anyMatch(function -> Terms.is(term, function))
          || (Terms.is(term, ScalarFunction.CAST)
              && term.arguments().get(0).type() instanceof Type.Decimal
              && term.type() instanceof Type.Decimal)) {
        open.addAll(term.arguments());
      } else if (!(term instanceof Term.Literal literal && literal.value() != null)) {
        operands.add(Terms.condition(ScalarFunction.IS_NOT_NULL, term));
      }
    }
    return Calls.of(ScalarFunction.CASE, Terms.and(operands), Terms.TRUE);
  }

  private static Term quotient(Term sum, Term count, Type type) {
    if (!(type instanceof Type.Decimal decimal)) {
      return Calls.of(ScalarFunction.DIVIDE, Casts.to(sum, type), Casts.to(count, type));
    }
    // The engines' division has a scale of its own, and would be rounded twice.
    int scale = decimal.scale();
    return new Term.Lambda(
        "avg",
        values ->
            values.get(0) instanceof BigDecimal total
                    && values.get(1) instanceof Long rows
                    && rows > 0
                ? total.divide(BigDecimal.valueOf(rows), scale, RoundingMode.HALF_UP)
                : null,
        List.of(sum, count),
        type);
  }

  private Term part(AggregateFunction function, List<Term> arguments, @Nullable Term filter) {
    return part(AggregateRules.of(function, arguments, filter));
  }

  private Term part(AggregateCall call) {
    if (!parts.contains(call)) {
      parts.add(call);
    }
    int column = keys + parts.indexOf(call);
    return new Term.Column(column, "_" + column, call.type());
  }

  @Override
  public Plan definition() {
    return definition;
  }

  @Override
  public Plan input() {
    return aggregate.input();
  }

  @Override
  public Plan node(Plan table) {
    return new Plan.Project(table, finished, aggregate.schema());
  }

  @Override
  public void requireRule(Analysis analysis) {
    Summary.super.requireRule(analysis);
    if (keys == 0) {
      uncombinable(analysis)
          .ifPresent(
              call -> {
                throw new MustRebuild(call + " of all rows cannot follow this change");
              });
    }
  }

  private Optional<AggregateCall> uncombinable(Analysis analysis) {
    boolean onlyAdds = analysis.of(input()).onlyAdds();
    return parts.stream()
        .filter(
            part ->
                !switch (part.function()) {
                  case COUNT -> true;
                  case SUM -> onlyAdds || !part.type().kind().isFloating();
                  case MIN, MAX -> onlyAdds;
                  default -> false;
                })
        .findFirst();
  }

  @Override
  public MemorySource updated(
      MemorySource table, Analysis analysis, Evaluation evaluation, MaintainMode mode) {
    Plan stored = new Plan.Scan(table);
    Optional<Plan> after;
    if (uncombinable(analysis).isEmpty()) {
      Plan change = Changes.gross(input(), analysis, evaluation);
      after =
          Optional.of(change)
              .filter(rows -> !Evaluation.isKnownEmpty(rows))
              .map(rows -> combined(stored, rows, analysis.of(input())));
    } else {
      ChangedKeys groups =
          ChangedKeys.of(Changes.of(input(), analysis, evaluation), aggregate.keys(), evaluation);
      groups.requireFewOf(table, mode);
      after = groups.size() == 0 ? Optional.empty() : Optional.of(recomputed(stored, groups));
    }
    return after
        .map(
            rows ->
                evaluation
                    .collected(rows, mostRows())
                    .orElseThrow(
                        () -> new MustRebuild("it has too many groups to keep their totals")))
        .orElse(table);
  }

  private Plan recomputed(Plan stored, ChangedKeys groups) {
    return new Plan.Union(
        List.of(
            groups.notMatching(stored, Terms.allColumns(stored.schema()).subList(0, keys)),
            definition.withInputs(List.of(groups.matching(input(), aggregate.keys())))),
        stored.schema());
  }

  /** Each changed row counts as the totals of a group of its own, negated if it went. */
  private Plan combined(Plan stored, Plan change, Analysis.Facts facts) {
    Schema schema = stored.schema();
    Plan rows = facts.onlyAdds() || facts.isLinear() ? change : Weights.singly(change);
    Term went = Calls.of(ScalarFunction.LT, Weights.weight(change), ZERO);
    List<Term> ofRow = new ArrayList<>(aggregate.keys());
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall part : parts) {
      Term value = ofOneRow(part);
      calls.add(RunningTotals.combining(part.function(), Term.Column.of(schema, ofRow.size())));
      ofRow.add(
          facts.onlyAdds()
              ? value
              : Calls.of(ScalarFunction.CASE, went, Calls.of(ScalarFunction.NEGATE, value), value));
    }
    Plan totals =
        Weights.grouped(
            new Plan.Union(List.of(stored, new Plan.Project(rows, ofRow, schema)), schema),
            Terms.allColumns(schema).subList(0, keys),
            calls);
    Plan all =
        new Plan.Project(
            totals,
            IntStream.range(0, schema.size())
                .mapToObj(i -> Casts.to(Term.Column.of(totals.schema(), i), schema.type(i)))
                .toList(),
            schema);
    return keys == 0
        ? all
        : new Plan.Filter(all, Calls.of(ScalarFunction.NE, Term.Column.of(schema, keys), ZERO));
  }

  private static Term ofOneRow(AggregateCall part) {
    Term value;
    if (part.function() == AggregateFunction.COUNT) {
      Term counts =
          Terms.and(
              part.arguments().stream()
                  .map(argument -> Terms.condition(ScalarFunction.IS_NOT_NULL, argument))
                  .toList());
      value = Calls.of(ScalarFunction.CASE, counts, new Term.Literal(1L, Type.LONG));
    } else {
      value = Casts.to(part.arguments().get(0), part.type());
    }
    Term taken =
        part.filter() == null ? value : Calls.of(ScalarFunction.CASE, part.filter(), value);
    return part.function() == AggregateFunction.COUNT
        ? Calls.of(ScalarFunction.COALESCE, taken, ZERO)
        : taken;
  }
}
