package dev.millrace.sql.query;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.GroupingSets;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.AggregateRules;
import dev.millrace.api.typing.Operands;
import dev.millrace.sql.relation.Conditions;
import dev.millrace.sql.relation.Variables;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Aggregates a block's rows, and restates later terms over the keys. */
final class Groups {
  private final List<Term> keys;
  private final List<Set<Term>> sets;
  private final Map<Term, Term.Column> keyVariables = new HashMap<>();
  private final Term.Column set;
  private Table.@Nullable Totals totals;

  /** {@code sets} is empty for a plain {@code GROUP BY}. */
  Groups(List<Term> keys, List<Set<Term>> sets, Variables variables) {
    this.keys = keys.stream().map(Groups::normal).distinct().map(Operands::comparable).toList();
    this.sets =
        sets.stream()
            .map(set -> set.stream().map(Groups::normal).collect(Collectors.toSet()))
            .toList();
    this.set = variables.create("grouping_set", Type.INT);
    this.keys.forEach(key -> keyVariables.put(key, variables.like(key)));
  }

  void applyTo(Block block) {
    Map<Term.Column, Term> grouping = new LinkedHashMap<>();
    keys.forEach(key -> grouping.put(keyVariables.get(key), block.prepare(key)));
    Map<Term.Column, AggregateCall> calls = new LinkedHashMap<>();
    block
        .all(Derived.Aggregate.class)
        .forEach(
            (variable, aggregate) ->
                calls.put(variable, aggregate.call().mapTerms(block::prepare)));
    // As in Spark, a lone empty set is an aggregate of all rows, which gives a row for no input.
    if (sets.size() > 1 || (sets.size() == 1 && !keys.isEmpty())) {
      repeatForEachSet(block, grouping);
    }
    block
        .all(Derived.Repetition.class)
        .forEach(
            (variable, repetition) -> {
              List<Term> same =
                  Stream.concat(
                          grouping.values().stream(), block.prepare(repetition.terms()).stream())
                      .toList();
              block.then(relation -> relation.numbered(variable, same, List.of()));
            });
    if (grouping.isEmpty()) {
      if (calls.isEmpty()) {
        calls.put(
            block.variables().create("count", Type.LONG),
            AggregateRules.of(AggregateFunction.COUNT, List.of(), null));
      }
      totals = new Table.Totals(block.rows(), calls, List.of());
    }
    block.then(
        relation ->
            grouping.isEmpty() ? relation.totals(calls) : relation.aggregate(grouping, calls));
    block.grouped(this, calls.keySet());
  }

  /** Whether the term is a key, a part of one or a field of one. */
  boolean hasKeyWith(Term term) {
    return keys.stream().anyMatch(key -> key.contains(term::equals) || term.contains(key::equals));
  }

  /** The grouping taken apart, if it has no keys. */
  Optional<Table.Totals> totals(List<Term> values) {
    return Optional.ofNullable(totals)
        .map(parts -> new Table.Totals(parts.input(), parts.calls(), values));
  }

  /** The term over a group's keys and aggregates. */
  Term over(Term given, Block block) {
    Term term = normal(given);
    return keyVariables.containsKey(term) && (!(term instanceof Term.Literal) || !sets.isEmpty())
        ? keyVariables.get(term)
        : overParts(term, block);
  }

  /** Writes {@code a + b} and {@code b + a} alike, so that either finds the key. */
  private static Term normal(Term term) {
    return term.rewrite(
        part ->
            (Conditions.is(part, ScalarFunction.ADD)
                        || Conditions.is(part, ScalarFunction.MULTIPLY))
                    && rank(part.arguments().get(0)) > rank(part.arguments().get(1))
                ? part.withArguments(List.of(part.arguments().get(1), part.arguments().get(0)))
                : part);
  }

  private static int rank(Term term) {
    return Variables.in(term).stream().mapToInt(Term.Column::index).min().orElse(Integer.MAX_VALUE);
  }

  private Term overParts(Term term, Block block) {
    if (term instanceof Term.Literal) {
      return term;
    } else if (keyVariables.containsKey(term)) {
      return keyVariables.get(term);
    } else if (!(term instanceof Term.Column variable)) {
      return term.withArguments(
          term.arguments().stream().map(argument -> overParts(argument, block)).toList());
    } else if (block.owns(variable) && block.derivation(variable).isEmpty()) {
      throw new SchemaException(
          "the column '"
              + variable
              + "' is neither grouped nor aggregated. Add it to GROUP BY, or use an aggregate such as max");
    }
    return !sets.isEmpty() && block.derivation(term).orElse(null) instanceof Derived.GroupingId id
        ? groupingId(id.terms().isEmpty() ? keys : id.terms().stream().map(Groups::normal).toList())
        : term;
  }

  private void repeatForEachSet(Block block, Map<Term.Column, Term> grouping) {
    GroupingSets all = setsOver(keys);
    Term.Column number = block.variables().like(set);
    block.then(relation -> relation.explode(number, all.numbers(), false));
    for (int i = 0; i < keys.size(); i++) {
      Term.Column variable = keyVariables.get(keys.get(i));
      grouping.put(variable, all.masked(requireNonNull(grouping.get(variable)), i, number));
    }
    grouping.put(set, number);
  }

  private Term groupingId(List<Term> asked) {
    for (Term key : asked) {
      if (!keys.contains(key)) {
        throw new SchemaException("grouping takes keys of GROUP BY, and " + key + " is not one");
      }
    }
    if (asked.size() >= Long.SIZE) {
      throw new SchemaException("grouping_id takes fewer than " + Long.SIZE + " keys");
    }
    return sets.size() == 1 && asked.isEmpty()
        ? new Term.Literal(0L, Type.LONG)
        : setsOver(asked).groupingId(asked.size(), set);
  }

  private GroupingSets setsOver(List<Term> chosen) {
    return new GroupingSets(
        sets.stream()
            .map(
                present -> {
                  java.util.BitSet positions = new java.util.BitSet();
                  IntStream.range(0, chosen.size())
                      .filter(i -> present.contains(chosen.get(i)))
                      .forEach(positions::set);
                  return positions;
                })
            .toList());
  }
}
