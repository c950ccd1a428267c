package dev.millrace.runtime.store;

import dev.millrace.api.frame.Schema;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How far a build had read an input. */
public sealed interface InputPosition {
  /**
   * A version of a Delta table or a dataset.
   *
   * @param committed when that version was, in milliseconds, or -1 where that is not known. It
   *     tells apart two copies of one table that went different ways
   * @param columns the table's {@link TableVersion#columnIds}, where known
   */
  record Table(
      String id,
      long version,
      long committed,
      FileDigest files,
      Schema schema,
      @Nullable Map<String, String> columns)
      implements InputPosition {}

  /**
   * A set of files.
   *
   * @param decision how they were read, when any was
   */
  record Files(FileList list, @Nullable String decision) implements InputPosition {}

  /** A database's rows up to a cursor, in the source's own text. */
  record Cursor(String text) implements InputPosition {}

  /** Rows that have no versions, such as a database's. */
  record Unversioned() implements InputPosition {}
}
