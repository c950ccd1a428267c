package dev.millrace.api;

import org.jspecify.annotations.Nullable;

/** A failure whose message is fit to show a user: what failed, on which value, and the way out. */
public class MillraceException extends RuntimeException {
  public MillraceException(String message) {
    super(message);
  }

  public MillraceException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
