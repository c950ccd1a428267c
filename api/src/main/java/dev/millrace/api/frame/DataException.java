package dev.millrace.api.frame;

import dev.millrace.api.MillraceException;
import org.jspecify.annotations.Nullable;

/** A value that an expression cannot take. Every engine reports the same {@link Kind}. */
public final class DataException extends MillraceException {
  /** What was wrong with the value. */
  public enum Kind {
    /** A result or a cast is outside its type's range. */
    OVERFLOW,
    DIVISION_BY_ZERO,
    /** Text that does not spell a value of the wanted type. */
    INVALID_CAST,
    /** A value outside a function's domain, such as an index past an array's end. */
    INVALID_ARGUMENT,
    /** A user's lambda threw. */
    USER_FUNCTION
  }

  private final Kind kind;

  public DataException(Kind kind, String message) {
    this(kind, message, null);
  }

  public DataException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
