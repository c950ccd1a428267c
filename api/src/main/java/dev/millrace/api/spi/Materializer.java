package dev.millrace.api.spi;

import dev.millrace.api.MillraceException;
import dev.millrace.api.plan.Plan;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes Delta tables. The runtime holds the writer's lock, decides which files come and go, and
 * never works on one table from two threads.
 *
 * <p>Every commit is made against an expected version. If the table has moved on, nothing is
 * committed and the call fails with a {@link MillraceException}. If it cannot be told whether a
 * commit landed, the call fails with a {@link CommitUnknownException}.
 */
public interface Materializer {
  /** The version of a table that does not exist yet. */
  long NO_TABLE = -1;

  /** Writes the rows as files that no reader sees. */
  StagedWrite stage(Plan rows, WriteTarget target);

  /** Commits one version that takes files away, if any, and sets table properties. */
  long amend(
      URI table, long expectedVersion, List<DataFile> remove, Map<String, String> properties);

  /** Commits one version with the files, schema and properties of an earlier one. */
  long restore(URI table, long expectedVersion, long toVersion);

  /**
   * Makes a table whose version 0 points to the files of another table's version, with these
   * properties added.
   */
  void shallowClone(URI source, long version, URI target, Map<String, String> properties);

  /** Compacts small files, in commits that change no data. */
  void optimize(URI table);

  /**
   * Deletes the files that no version within the table's retention needs, apart from {@code keep},
   * and returns how many.
   */
  long vacuum(URI table, Set<URI> keep);
}
