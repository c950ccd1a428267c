package dev.millrace.runtime.source;

import dev.millrace.api.MillraceException;
import dev.millrace.runtime.secret.Secrets;
import java.nio.file.Path;
import java.util.Map;

/** Opens configured sources. */
@SuppressWarnings("DoNotCallSuggester")
public final class Sources {
  /** Relative paths start at {@code base}, and {@code classLoader} has the user's JDBC drivers. */
  public Sources(
      Path base,
      Map<String, String> fileSystemSettings,
      Secrets secrets,
      ClassLoader classLoader) {}

  /**
   * Lists the source's files or pins its version, and reads no data. A failure is a {@link
   * MillraceException} that names the source.
   */
  public OpenSource open(String alias, SourceSpec spec) {
    throw new UnsupportedOperationException();
  }
}
