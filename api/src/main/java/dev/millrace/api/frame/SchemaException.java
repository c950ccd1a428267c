package dev.millrace.api.frame;

import dev.millrace.api.MillraceException;

/** A frame operation that does not fit its input's schema, found before any data is read. */
public final class SchemaException extends MillraceException {
  public SchemaException(String message) {
    super(message);
  }
}
