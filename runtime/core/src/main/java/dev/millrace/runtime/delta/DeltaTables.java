package dev.millrace.runtime.delta;

import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.table.TableVersion;
import java.util.Optional;

/** Opens Delta tables without Spark. */
@SuppressWarnings("DoNotCallSuggester")
public final class DeltaTables {
  private DeltaTables() {}

  /** The latest version of the table in {@code folder}, or none when no commit is there. */
  public static Optional<TableVersion> latest(Location folder) {
    throw new UnsupportedOperationException();
  }
}
