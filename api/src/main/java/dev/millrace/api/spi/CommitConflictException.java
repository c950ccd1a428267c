package dev.millrace.api.spi;

import dev.millrace.api.MillraceException;

/** The table is not at the expected version, so nothing was written to its log. */
public final class CommitConflictException extends MillraceException {
  public CommitConflictException(String message) {
    super(message);
  }
}
