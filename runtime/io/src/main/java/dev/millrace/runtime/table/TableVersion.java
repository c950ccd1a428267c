package dev.millrace.runtime.table;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Descriptions;
import dev.millrace.api.spi.Source;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One version of a table, on disk or in memory. It never changes. */
public interface TableVersion {
  /** Stays the same through all versions, and differs when the table is made again. */
  String id();

  long version();

  Schema schema();

  /**
   * By column, what the files know it and its fields by, where that is not their names. A column
   * that was dropped and added again has another id.
   */
  default Map<String, String> columnIds() {
    return Map.of();
  }

  default Descriptions descriptions() {
    return Descriptions.NONE;
  }

  List<String> partitionBy();

  Map<String, String> properties();

  List<DataFile> files();

  /**
   * Reads files of this version or of an earlier one, under this version's schema.
   *
   * @param fileColumn when not null, the name of a last column that holds each row's {@link
   *     DataFile#path}
   */
  Source read(String name, List<DataFile> files, @Nullable String fileColumn);

  default Source read(String name) {
    return read(name, files(), null);
  }

  /** Whether the file is still there, and not vacuumed. */
  boolean isReadable(DataFile file);

  /** An earlier version, unless the log no longer reaches it. */
  Optional<TableVersion> at(long version);

  /**
   * The commits after {@code version} up to this one, oldest first, unless the log no longer has
   * all of them.
   */
  Optional<List<TableCommit>> commitsAfter(long version);

  /** When this version or an earlier one was committed, if the log reaches back to it. */
  default Optional<Instant> timeOf(long version) {
    return commitsAfter(version - 1).map(commits -> commits.get(0).time());
  }

  /** The commits that the log still has, up to this one, oldest first. */
  List<TableCommit> history();
}
