package dev.millrace.runtime.source.value;

/** How to read a date such as 01/02/2024. */
public enum DateOrder {
  DAY_FIRST,
  MONTH_FIRST,
  /** Nothing has shown it, so a date that depends on it is refused. */
  UNKNOWN
}
