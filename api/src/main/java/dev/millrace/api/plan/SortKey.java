package dev.millrace.api.plan;

/** One key of an order. Text sorts by code point, and NaN above every other number. */
public record SortKey(Term term, boolean ascending, boolean nullsFirst) {}
