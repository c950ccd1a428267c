package dev.millrace.api.plan;

import java.util.function.UnaryOperator;

/** One key of an order. Text sorts by code point, and NaN above every other number. */
public record SortKey(Term term, boolean ascending, boolean nullsFirst) {
  public SortKey mapTerm(UnaryOperator<Term> change) {
    return new SortKey(change.apply(term), ascending, nullsFirst);
  }
}
