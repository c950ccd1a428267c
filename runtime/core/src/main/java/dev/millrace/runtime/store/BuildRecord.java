package dev.millrace.runtime.store;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.table.TableCommit;
import dev.millrace.runtime.table.TableVersion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one version of a dataset was built from.
 *
 * @param table the table's id, or null while an emitter has had no batch to make it with
 * @param files the digest of the table's files at {@code version}
 * @param intact false if that version also has another writer's change
 * @param base for an open build, the version before its first batch, which readers get
 * @param siblings all datasets of the build, this one too
 */
public record BuildRecord(
    Build build,
    Role role,
    @Nullable String table,
    long version,
    FileDigest files,
    boolean intact,
    long base,
    List<Sibling> siblings) {

  /** A version of a dataset. The table's id finds it after a rename. */
  public record Sibling(DatasetName dataset, String table, long version) {}

  /**
   * Whether the table has the rows that the build left: no commit since has changed data, or the
   * files are the same again.
   */
  public boolean describes(TableVersion latest) {
    return intact
        && (latest.version() == version
            || latest
                .commitsAfter(version)
                .filter(commits -> commits.stream().noneMatch(TableCommit::changesData))
                .isPresent()
            || FileDigest.of(latest.files()).equals(files));
  }
}
