package dev.millrace.api.optimize;

import dev.millrace.api.frame.Field;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Columns that equalities, followed from one to the next, make equal in every joined row. Any two
 * of them can be joined on, whichever pairs were written.
 *
 * @param columns those of smaller inputs first
 * @param values a guess at the number of distinct values: the smallest input has each once
 */
record JoinKey(List<Term.Column> columns, double values) {
  static boolean isPartOfOne(Term condition) {
    return Terms.is(condition, ScalarFunction.EQ)
        && Terms.asPositions(condition.arguments()).isPresent()
        && condition.arguments().get(0).type().equals(condition.arguments().get(1).type());
  }

  /** The keys that the conditions make, in an order that follows that of the inputs. */
  static List<JoinKey> among(List<JoinedInputs> inputs, List<Term> conditions) {
    List<BitSet> sets = new ArrayList<>();
    for (Term condition : conditions.stream().filter(JoinKey::isPartOfOne).toList()) {
      BitSet equal = condition.columns();
      sets.stream().filter(equal::intersects).forEach(equal::or);
      sets.removeIf(equal::intersects);
      sets.add(equal);
    }
    List<Integer> order = inputs.stream().flatMap(input -> input.layout().stream()).toList();
    return sets.stream()
        .sorted(
            Comparator.comparingInt(
                equal -> equal.stream().map(order::indexOf).min().orElseThrow()))
        .map(equal -> of(equal, inputs))
        .toList();
  }

  private static JoinKey of(BitSet equal, List<JoinedInputs> inputs) {
    List<JoinedInputs> holders =
        inputs.stream()
            .filter(input -> input.columns().intersects(equal))
            .sorted(Comparator.comparingDouble(input -> input.size().unfiltered()))
            .toList();
    List<Term.Column> columns = new ArrayList<>();
    for (JoinedInputs input : holders) {
      for (int own = 0; own < input.layout().size(); own++) {
        Field field = input.plan().schema().field(own);
        if (equal.get(input.layout().get(own))) {
          columns.add(new Term.Column(input.layout().get(own), field.name(), field.type()));
        }
      }
    }
    return new JoinKey(columns, holders.get(0).size().unfiltered());
  }

  /** The equality that joins the two on this key, if both have it. */
  Optional<Term> between(JoinedInputs left, JoinedInputs right) {
    return in(left)
        .findFirst()
        .flatMap(
            first ->
                in(right)
                    .findFirst()
                    .map(second -> Terms.condition(ScalarFunction.EQ, first, second)));
  }

  /** The equalities that must hold within one input that has several of the columns. */
  List<Term> within(JoinedInputs input) {
    List<Term.Column> own = in(input).toList();
    return own.stream()
        .skip(1)
        .map(other -> Terms.condition(ScalarFunction.EQ, own.get(0), other))
        .toList();
  }

  private Stream<Term.Column> in(JoinedInputs part) {
    return columns.stream().filter(column -> part.columns().get(column.index()));
  }
}
