package dev.millrace.runtime.source.option;

import dev.millrace.api.MillraceException;
import org.jspecify.annotations.Nullable;

/** A source that cannot be read. */
public final class SourceException extends MillraceException {
  private static final int SHOWN_CHARACTERS = 60;

  public SourceException(String alias, String problem) {
    this(alias, problem, null);
  }

  public SourceException(String alias, String problem, @Nullable Throwable cause) {
    super("Cannot read source '" + alias + "': " + problem, cause);
  }

  /** A value as a message shows it. */
  public static String quote(String value) {
    return "'"
        + (value.length() > SHOWN_CHARACTERS ? value.substring(0, SHOWN_CHARACTERS) + "..." : value)
        + "'";
  }
}
