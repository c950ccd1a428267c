package dev.millrace.api.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table, as plain values that another process can commit.
 *
 * @param expectedVersion the version that this one follows, or {@link Materializer#NO_TABLE}
 * @param add staged files, or files of an earlier version, with their deletion vectors
 * @param layout from {@link StagedWrite#layout} or {@link Materializer#layoutAt}
 */
public record TableChange(
    long expectedVersion,
    Operation operation,
    List<DataFile> add,
    List<DataFile> remove,
    @Nullable String layout) {
  public TableChange {
    add = List.copyOf(add);
    remove = List.copyOf(remove);
  }

  /** What the table's history calls the change. */
  public enum Operation {
    APPEND,
    OVERWRITE,
    MERGE,
    DELETE,
    RESTORE,
    /** The same rows in new files, as under a wider schema. Readers see no change of data. */
    REWRITE
  }
}
