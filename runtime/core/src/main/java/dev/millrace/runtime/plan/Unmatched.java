package dev.millrace.runtime.plan;

import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.BitSet;

/** Says what a term gives for a row whose looked-up columns are all null. */
final class Unmatched {
  private Unmatched() {}

  /** Whether the condition drops every such row, which makes an outer join an inner one. */
  static boolean fails(Term condition, BitSet lookedUp) {
    if (condition instanceof Term.Call call) {
      Term first = call.arguments().isEmpty() ? call : call.arguments().get(0);
      return switch (call.function()) {
        case AND -> call.arguments().stream().anyMatch(part -> fails(part, lookedUp));
        case OR -> call.arguments().stream().allMatch(part -> fails(part, lookedUp));
        case IS_NOT_NULL -> givesNull(first, lookedUp);
        case NOT ->
            givesNull(
                first instanceof Term.Call test && test.function() == ScalarFunction.IS_NULL
                    ? test.arguments().get(0)
                    : first,
                lookedUp);
        default -> givesNull(call, lookedUp);
      };
    }
    return givesNull(condition, lookedUp);
  }

  static boolean givesNull(Term term, BitSet lookedUp) {
    if (lookedUp.isEmpty()) {
      return false;
    }
    if (term instanceof Term.Column column) {
      return lookedUp.get(column.index());
    }
    if (term instanceof Term.Call call) {
      return switch (call.function()) {
        case IS_NULL, IS_NOT_NULL, IS_NAN, EQ_NULL_SAFE, CASE, CONCAT_WS, ARRAY, STRUCT, MAP ->
            false;
        case AND, OR, COALESCE, GREATEST, LEAST ->
            call.arguments().stream().allMatch(part -> givesNull(part, lookedUp));
        default -> anyGivesNull(call, lookedUp);
      };
    }
    return anyGivesNull(term, lookedUp);
  }

  private static boolean anyGivesNull(Term term, BitSet lookedUp) {
    return term.arguments().stream().anyMatch(part -> givesNull(part, lookedUp));
  }
}
