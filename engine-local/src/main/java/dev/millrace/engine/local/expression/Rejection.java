package dev.millrace.engine.local.expression;

import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Type;

/** A value that a {@link RowFunction} cannot take; {@link Application} adds where it happened. */
final class Rejection extends RuntimeException {
  private final DataException.Kind kind;

  Rejection(DataException.Kind kind, String reason) {
    // A lenient cast may throw one for every row, so it carries no stack trace.
    super(reason, null, false, false);
    this.kind = kind;
  }

  static Rejection overflow(Type type) {
    return new Rejection(
        DataException.Kind.OVERFLOW,
        "the result does not fit " + type + ". Use a wider type, or filter such rows out first");
  }

  static Rejection notA(Type type) {
    return new Rejection(
        DataException.Kind.INVALID_CAST,
        "that is not a valid " + type + ". Correct the value, or use tryCast to get null for it");
  }

  static Rejection invalid(String reason) {
    return new Rejection(DataException.Kind.INVALID_ARGUMENT, reason);
  }

  DataException.Kind kind() {
    return kind;
  }
}
