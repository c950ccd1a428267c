package dev.millrace.api.frame;

/** Which rows a join keeps. */
public enum JoinType {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  /** Left rows that have a match, with the left columns only. */
  SEMI,
  /** Left rows that have no match, with the left columns only. */
  ANTI,
  CROSS
}
