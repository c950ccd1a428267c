package dev.millrace.cli.project;

import dev.millrace.api.MillraceException;

/** A mistake in the arguments or the project, found before anything ran. */
public final class UsageException extends MillraceException {
  public UsageException(String message) {
    super(message);
  }

  public UsageException(String message, Throwable cause) {
    super(message, cause);
  }
}
