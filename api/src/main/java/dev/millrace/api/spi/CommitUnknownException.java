package dev.millrace.api.spi;

import dev.millrace.api.MillraceException;

/**
 * A commit that may or may not have landed. Only reading the table again tells, so it is never
 * retried blindly.
 */
public final class CommitUnknownException extends MillraceException {
  public CommitUnknownException(String message, Throwable cause) {
    super(message, cause);
  }
}
