package dev.millrace.runtime.store;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.Materializer;
import dev.millrace.runtime.table.TableVersion;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dataset as a run finds it.
 *
 * @param table the latest version, finished or not
 * @param finished the record of the last build that finished
 * @param unfinished the latest version's record, when its build did not finish
 * @param inherited whether the table belongs to the warehouse under a branch or a preview, and so
 *     must not be written
 */
public record DatasetState(
    DatasetName name,
    @Nullable TableVersion table,
    @Nullable BuildRecord finished,
    @Nullable BuildRecord unfinished,
    boolean inherited) {
  public static DatasetState absent(DatasetName name) {
    return new DatasetState(name, null, null, null, false);
  }

  public long version() {
    return table == null ? Materializer.NO_TABLE : table.version();
  }

  public @Nullable Build build() {
    return finished == null ? null : finished.build();
  }

  public @Nullable Attempt attempt() {
    return unfinished == null ? null : unfinished.attempt();
  }

  /** Whether any build has finished, or someone else made the table. */
  public boolean exists() {
    Attempt attempt = attempt();
    return attempt == null ? table != null : attempt.finishedVersion() != Materializer.NO_TABLE;
  }

  /** The version that other transforms read: that of the last finished build. */
  public Optional<TableVersion> readable() {
    Attempt attempt = attempt();
    if (attempt == null || table == null || !exists()) {
      return exists() ? Optional.ofNullable(table) : Optional.empty();
    }
    return Optional.of(
        table
            .at(attempt.finishedVersion())
            .orElseThrow(
                () ->
                    new MillraceException(
                        "The last build of dataset '"
                            + name
                            + "' did not finish, and the version before it is no longer in the log. Run its transform again.")));
  }

  /** Whether the rows are exactly those that builds put there. */
  public boolean isIntact() {
    BuildRecord latest = unfinished == null ? finished : unfinished;
    Attempt attempt = attempt();
    return table != null
        && latest != null
        && (attempt == null || attempt.baseIntact())
        && latest.describes(table);
  }

  /** The digest of a version's files, from its record where that spares reading the log. */
  public FileDigest digest(TableVersion version) {
    // A branch's version 0 has main's record, whose digest is of other paths.
    return Stream.of(unfinished, finished)
        .filter(
            record ->
                record != null && record.version() == version.version() && record.version() > 0)
        .findFirst()
        .map(BuildRecord::files)
        .orElseGet(() -> FileDigest.of(version.files()));
  }

  /** Whether the table names a build record that cannot be read. */
  public boolean hasLostRecord() {
    Attempt attempt = attempt();
    return finished == null
        && (attempt == null ? BuildRecord.nameIn(table) : attempt.finishedRecord()) != null;
  }

  public boolean hasRows() {
    return readable()
        .filter(version -> version.files().stream().anyMatch(file -> file.rows() != 0))
        .isPresent();
  }
}
