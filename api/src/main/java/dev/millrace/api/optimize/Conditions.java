package dev.millrace.api.optimize;

import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Reasons about conditions, for which null counts as false. */
final class Conditions {
  private Conditions() {}

  /** The conditions that must all hold, with what every branch of an OR demands taken out of it. */
  static List<Term> split(Term condition) {
    List<Term> parts = new ArrayList<>();
    for (Term conjunct : Terms.conjuncts(condition.rewrite(ConstantFolding::fold))) {
      if (!Terms.is(conjunct, ScalarFunction.OR) || Fallibility.canFail(conjunct)) {
        parts.add(conjunct);
        continue;
      }
      List<List<Term>> branches = Terms.disjuncts(conjunct).stream().map(Terms::conjuncts).toList();
      List<Term> common = new ArrayList<>(branches.get(0));
      branches.forEach(common::retainAll);
      branches.forEach(branch -> branch.removeAll(common));
      parts.addAll(common);
      if (branches.stream().noneMatch(List::isEmpty)) {
        parts.add(
            common.isEmpty() ? conjunct : Terms.or(branches.stream().map(Terms::and).toList()));
      }
    }
    return parts;
  }

  /** The rows of {@code input} for which all the conditions are true. */
  static Plan filter(Plan input, List<Term> conditions) {
    return conditions.isEmpty() ? input : new Plan.Filter(input, Terms.and(conditions));
  }

  /** What must hold of {@code columns} alone wherever the condition holds. */
  static Optional<Term> implied(Term condition, BitSet columns) {
    if (Terms.readsOnly(condition, columns)) {
      return Optional.of(condition);
    }
    boolean either = Terms.is(condition, ScalarFunction.OR);
    if (!either && !Terms.is(condition, ScalarFunction.AND)) {
      return Optional.empty();
    }
    List<Term> parts =
        condition.arguments().stream().flatMap(part -> implied(part, columns).stream()).toList();
    if (either) {
      return parts.size() == condition.arguments().size()
          ? Optional.of(Terms.or(parts))
          : Optional.empty();
    }
    return parts.isEmpty() ? Optional.empty() : Optional.of(Terms.and(parts));
  }

  /** Whether the condition is sure to fail when all of {@code columns} are null. */
  static boolean rejectsNulls(Term condition, BitSet columns) {
    return isNull(
        Terms.is(condition, ScalarFunction.IS_NOT_NULL) ? condition.arguments().get(0) : condition,
        columns);
  }

  private static boolean isNull(Term term, BitSet nullColumns) {
    if (term instanceof Term.Call call) {
      return switch (call.function()) {
        case EQ, NE, LT, LE, GT, GE, CONTAINS, STARTS_WITH, ENDS_WITH ->
            call.arguments().stream().anyMatch(argument -> isNull(argument, nullColumns));
        case IN, LIKE, RLIKE, NOT, CAST, TRY_CAST -> isNull(call.arguments().get(0), nullColumns);
        default -> false;
      };
    }
    return term instanceof Term.Column column && nullColumns.get(column.index());
  }
}
