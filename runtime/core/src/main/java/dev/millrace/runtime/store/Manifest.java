package dev.millrace.runtime.store;

import dev.millrace.api.DatasetName;
import dev.millrace.api.spi.TableChange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that one commit does to a warehouse. Writing the manifest is the commit; {@link Committer}
 * then applies it to each table.
 *
 * @param claimedState the file of a state that has moved into these records, if there is one
 */
public record Manifest(List<Part> parts, @Nullable String claimedState) {
  public Manifest(List<Part> parts) {
    this(parts, null);
  }

  /**
   * What happens to one dataset.
   *
   * @param version the table's version before
   * @param before the dataset's latest record before
   * @param after its next record, as it is if no other writer comes between
   */
  public record Part(
      DatasetName dataset,
      long version,
      @Nullable BuildRecord before,
      Action action,
      @Nullable BuildRecord after) {}

  /** What happens to a table. */
  public sealed interface Action {}

  /** It stays as it is, with no new version. */
  public record Keep() implements Action {}

  /** It gets one more version. */
  public record Change(TableChange change) implements Action {}

  /** It is made on a branch, as a shallow clone of a version of main's table with this id. */
  public record Clone(String origin, long version) implements Action {}

  /** Its folder moves. */
  public record Move(DatasetName to) implements Action {}

  /** Its folder is deleted. */
  public record Drop() implements Action {}
}
