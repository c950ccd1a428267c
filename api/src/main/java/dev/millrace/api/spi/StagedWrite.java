package dev.millrace.api.spi;

import dev.millrace.api.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Files that are written but not yet part of their table. */
public interface StagedWrite {
  /** The files, each with its row count. There are none for no rows. */
  List<DataFile> files();

  /** Reads the files back, with the schema that was staged. */
  Plan rows();

  /**
   * The {@code metaData} and {@code protocol} actions that the files need, as JSON that only a
   * {@link Materializer} reads, or null when the table's stay as they are.
   */
  @Nullable String layout();

  /** Deletes the files. Never called after a commit that may have landed. */
  void discard();
}
