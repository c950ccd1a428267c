package dev.millrace.sql.function;

import dev.millrace.api.frame.Expr;

/** What a function's name means. */
public interface SqlFunction {
  Expr apply(Call call);

  default Kind kind() {
    return Kind.SCALAR;
  }

  /** Which rows a function reads. */
  enum Kind {
    SCALAR,
    /** Those of a group, or of a window. */
    AGGREGATE,
    /** Those of a window. */
    WINDOW
  }
}
