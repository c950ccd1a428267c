package dev.millrace.runtime.write;

import static dev.millrace.api.frame.Functions.coalesce;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.not;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.maintain.Patch;

/** Stored rows that a write takes out. */
sealed interface Eviction {
  Frame from(Frame rows);

  /** The rows that stay. */
  Frame sparing(Frame rows);

  /** The rows that have the values of a row of {@code values} in its columns. Null matches null. */
  record Matching(Frame values) implements Eviction {
    @Override
    public Frame from(Frame rows) {
      return Frames.matching(rows, values, JoinType.SEMI);
    }

    @Override
    public Frame sparing(Frame rows) {
      return Frames.matching(rows, values, JoinType.ANTI);
    }
  }

  /** The rows for which a condition is true. */
  record Where(Expr condition) implements Eviction {
    @Override
    public Frame from(Frame rows) {
      return rows.filter(condition);
    }

    @Override
    public Frame sparing(Frame rows) {
      return rows.filter(not(coalesce(condition, lit(false))));
    }
  }

  /** The rows that a patch replaces. */
  record Patched(Patch patch) implements Eviction {
    @Override
    public Frame from(Frame rows) {
      return Frames.over(rows, patch.evicted(rows.plan()));
    }

    @Override
    public Frame sparing(Frame rows) {
      return Frames.over(rows, patch.spared(rows.plan()));
    }
  }
}
