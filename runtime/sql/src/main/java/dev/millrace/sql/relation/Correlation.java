package dev.millrace.sql.relation;

import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Restates a relation's conditions on outer variables, so that an operator can go below them.
 *
 * <p>The general way is to join the relation to all values that those variables can have. Each then
 * has a local copy, and the only conditions left say that a copy equals its outer variable.
 */
final class Correlation {
  private Correlation() {}

  /**
   * What tells the rows of one outer row from those of another.
   *
   * @param keys terms over {@code relation}, each under a new variable
   * @param conditions the correlation, over those new variables
   */
  record Keys(Relation relation, Map<Term.Column, Term> keys, List<Term> conditions) {}

  /** The relation, with a copy of each outer variable that the terms read. */
  static Relation providing(Relation relation, Collection<? extends Term> terms) {
    Set<Term.Column> wanted = outerVariables(relation, terms);
    return wanted.stream().allMatch(variable -> copy(relation, variable).isPresent())
        ? relation
        : copying(relation, wanted);
  }

  /** The term over the copies that {@link #providing} has made. */
  static Term local(Relation relation, Term term) {
    return relation.correlation().isEmpty()
        ? term
        : term.mapColumns(
            variable ->
                relation.variables().contains(variable)
                    ? variable
                    : copy(relation, variable).orElseThrow());
  }

  /** The outer variables that the terms read. */
  static Set<Term.Column> outerVariables(Relation relation, Collection<? extends Term> terms) {
    Set<Term.Column> read = Variables.in(terms);
    relation.variables().forEach(read::remove);
    return read;
  }

  /**
   * The relation with a copy of each of these outer variables and of those in its correlation, and
   * with no other condition left waiting.
   */
  static Relation copying(Relation relation, Set<Term.Column> wanted) {
    Set<Term.Column> needed = outerVariables(relation, relation.correlation());
    needed.addAll(wanted);
    Map<Term.Column, Term.Column> copies = new LinkedHashMap<>();
    Map<Term.Column, Term.Column> missing = new LinkedHashMap<>();
    for (Term.Column variable : needed) {
      copies.put(
          variable,
          copy(relation, variable)
              .orElseGet(
                  () -> missing.computeIfAbsent(variable, relation.outer().variables()::like)));
    }
    List<Term> links = new ArrayList<>();
    copies.forEach((variable, copy) -> links.add(link(copy, variable)));
    Term condition =
        Conditions.all(
                relation.correlation().stream().filter(term -> !links.contains(term)).toList())
            .mapColumns(variable -> copies.getOrDefault(variable, variable));
    Relation rows = Relation.of(relation.outer(), relation.plan(), relation.variables());
    Relation joined =
        missing.isEmpty()
            ? rows.filter(condition)
            : rows.join(JoinType.INNER, relation.outer().domain(missing), condition);
    return new Relation(
        relation.outer(), joined.plan(), joined.variables(), links, relation.order());
  }

  /** Equalities with outer values serve as keys as they are, which needs no join. */
  static Keys keys(Relation relation) {
    Map<Term.Column, Term> keys = new LinkedHashMap<>();
    List<Term> conditions = new ArrayList<>();
    for (Term condition : relation.correlation()) {
      if (isOuter(relation, condition)) {
        conditions.add(condition);
        continue;
      }
      int side = keySide(relation, condition);
      if (side < 0) {
        return keys(copying(relation, Set.of()));
      }
      List<Term> sides = new ArrayList<>(condition.arguments());
      Term.Column key = relation.outer().variables().like(sides.get(side));
      keys.put(key, sides.set(side, key));
      conditions.add(condition.withArguments(sides));
    }
    return new Keys(relation, keys, conditions);
  }

  static Term link(Term.Column copy, Term.Column outer) {
    return new Term.Call(ScalarFunction.EQ_NULL_SAFE, List.of(copy, outer), Type.BOOLEAN);
  }

  /** Which side of an equality is local while the other is outer, or -1. */
  private static int keySide(Relation relation, Term condition) {
    if (Conditions.is(condition, ScalarFunction.EQ)
        || Conditions.is(condition, ScalarFunction.EQ_NULL_SAFE)) {
      for (int side = 0; side < 2; side++) {
        if (relation.isLocal(condition.arguments().get(side))
            && isOuter(relation, condition.arguments().get(1 - side))) {
          return side;
        }
      }
    }
    return -1;
  }

  private static boolean isOuter(Relation relation, Term term) {
    return Collections.disjoint(relation.variables(), Variables.in(term));
  }

  private static Optional<Term.Column> copy(Relation relation, Term.Column outer) {
    for (Term condition : relation.correlation()) {
      if (Conditions.is(condition, ScalarFunction.EQ_NULL_SAFE)
          && condition.arguments().get(1).equals(outer)
          && condition.arguments().get(0) instanceof Term.Column copy
          && copy.type().equals(outer.type())
          && relation.variables().contains(copy)) {
        return Optional.of(copy);
      }
    }
    return Optional.empty();
  }
}
