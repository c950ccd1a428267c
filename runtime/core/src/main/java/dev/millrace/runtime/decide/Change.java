package dev.millrace.runtime.decide;

import dev.millrace.runtime.store.InputPosition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of an input since a build read it.
 *
 * @param gone files that were read and are no longer there
 * @param altered files that were read and now have other content
 */
public record Change(Kind kind, String reason, List<String> gone, List<String> altered) {
  static final Change NONE = of(Kind.NONE, "");

  /** How the rows that are there now relate to those that were read. */
  public enum Kind {
    NONE,
    /** Only new rows came. */
    GAINED,
    /** Anything else, or it cannot be told. */
    REPLACED
  }

  static Change of(Kind kind, String reason) {
    return new Change(kind, reason, List.of(), List.of());
  }

  /** A replacement of whatever was seen. If that was files, they are no longer there to read. */
  static Change replacing(@Nullable InputPosition seen, String reason) {
    return new Change(
        Kind.REPLACED,
        reason,
        seen instanceof InputPosition.Files read ? List.copyOf(read.files().keySet()) : List.of(),
        List.of());
  }

  /** Whether every row that was read would be read again. */
  boolean keepsRows() {
    return kind != Kind.REPLACED && gone.isEmpty();
  }

  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** The first file by name, and how many more there are. */
  static String name(List<String> files) {
    return "'"
        + files.get(0)
        + "'"
        + (files.size() == 1 ? "" : " and " + count(files.size() - 1L, "more file"));
  }
}
