package dev.millrace.runtime.sink;

/** What becomes of the row with some key. */
public enum RowChange {
  DELETE,
  UPDATE,
  INSERT
}
