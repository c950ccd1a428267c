package dev.millrace.engine.local.join;

import dev.millrace.api.frame.JoinType;

/** Which rows a join gives of one side, besides or in place of the pairs that match. */
enum Keep {
  /** None on their own. */
  PAIRS,
  /** Also those with no match. */
  OUTER,
  /** Only those with a match, once each. */
  SEMI,
  /** Only those with no match. */
  ANTI;

  static Keep ofLeft(JoinType type) {
    return switch (type) {
      case INNER, CROSS, RIGHT -> PAIRS;
      case LEFT, FULL -> OUTER;
      case SEMI -> SEMI;
      case ANTI -> ANTI;
    };
  }

  static Keep ofRight(JoinType type) {
    return type == JoinType.RIGHT || type == JoinType.FULL ? OUTER : PAIRS;
  }

  boolean excludesPairs() {
    return this == SEMI || this == ANTI;
  }

  boolean keepsUnmatched() {
    return this == OUTER || this == ANTI;
  }

  /** Writes the rows that are given on their own to {@code rows}, and returns how many. */
  int select(boolean[] matched, int[] rows) {
    int count = 0;
    for (int row = 0; row < matched.length; row++) {
      rows[count] = row;
      count += matched[row] == (this == SEMI) ? 1 : 0;
    }
    return count;
  }
}
