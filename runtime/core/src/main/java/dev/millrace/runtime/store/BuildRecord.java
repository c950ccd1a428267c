package dev.millrace.runtime.store;

import dev.millrace.runtime.table.TableCommit;
import dev.millrace.runtime.table.TableVersion;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What one version of a dataset was built from. It never changes, and a table property of the same
 * commit names it.
 *
 * @param files the digest of the table's files at {@code version}
 * @param attempt null on the commit that finished its build
 */
public record BuildRecord(
    String name, Build build, long version, FileDigest files, @Nullable Attempt attempt) {
  /** The table property that names the record. */
  public static final String PROPERTY = "millrace.build";

  public static BuildRecord create(
      Build build, long version, FileDigest files, @Nullable Attempt attempt) {
    return new BuildRecord(version + "-" + UUID.randomUUID(), build, version, files, attempt);
  }

  /** The name of the record that this version of a table points to. */
  public static @Nullable String nameIn(@Nullable TableVersion table) {
    return table == null ? null : table.properties().get(PROPERTY);
  }

  /** The properties that point to this record. */
  public Map<String, String> properties() {
    return Map.of(PROPERTY, name);
  }

  /**
   * Whether the table has the rows that it had at this record's version: no commit since has
   * changed data, or the files are the same again.
   */
  public boolean describes(TableVersion table) {
    return table.version() == version
        || (table.version() > version
            && table
                .commitsAfter(version)
                .filter(commits -> commits.stream().noneMatch(TableCommit::changesData))
                .isPresent())
        || FileDigest.of(table.files()).equals(files);
  }
}
