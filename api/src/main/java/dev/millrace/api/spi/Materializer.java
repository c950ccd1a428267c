package dev.millrace.api.spi;

import dev.millrace.api.MillraceException;
import dev.millrace.api.plan.Plan;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes Delta tables. The runtime holds the writer's lock, decides which files come and go, and
 * never works on one table from two threads.
 *
 * <p>Every commit is made against an expected version. If the table has moved on, nothing is
 * committed and the call fails with a {@link CommitConflictException}. If it cannot be told whether
 * a commit landed, the call fails with a {@link CommitUnknownException}.
 */
public interface Materializer {
  /** The version of a table that does not exist yet. */
  long NO_TABLE = -1;

  /** Writes the rows as files that no reader sees. */
  StagedWrite stage(Plan rows, WriteTarget target);

  /**
   * The {@linkplain TableChange#layout layout} that brings back an earlier version's schema,
   * partitioning and constraints, or null when they are the latest version's. It never lowers the
   * protocol.
   */
  @Nullable String layoutAt(URI table, long version);

  /** The layout that gives the table these descriptions, or null when it has or keeps none. */
  default @Nullable String layoutWith(URI table, Descriptions descriptions) {
    return null;
  }

  /**
   * Fails with a {@link MillraceException} if the table's own rules forbid the change, as when it
   * is append-only. After this, {@link #commit} fails only for a conflict or for the storage.
   */
  void check(URI table, TableChange change);

  /**
   * Commits exactly one version, and returns it. The version has a {@code txn} action with the
   * application id {@code millrace} and its own number, and no {@code metaData} action unless the
   * change has a layout. The files may have been staged by another process.
   */
  long commit(URI table, TableChange change);

  /** The last version that {@link #commit} made, or {@link #NO_TABLE}. A new clone has none. */
  long lastCommit(URI table);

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
