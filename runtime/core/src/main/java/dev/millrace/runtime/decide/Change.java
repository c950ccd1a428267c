package dev.millrace.runtime.decide;

import java.util.List;
import java.util.stream.Stream;

/**
 * What became of an input since a build read it.
 *
 * @param gone files that were there at that build, and are not now
 * @param expired files that earlier builds had read, and that were gone by then
 * @param altered files that were read, and now have other content
 */
public record Change(
    Kind kind, String reason, List<String> gone, List<String> expired, List<String> altered) {
  static final Change NONE = of(Kind.NONE, "");

  /**
   * How the rows that are there now relate to those that were read. Each may include those above.
   */
  public enum Kind {
    NONE,
    /** The same files lie elsewhere. */
    MOVED,
    /** Files are gone. */
    SHRUNK,
    /** New rows came. */
    GAINED,
    /** The build did not read this input. */
    UNREAD,
    /** Rows were changed or deleted, or it cannot be told. */
    REPLACED
  }

  static Change of(Kind kind, String reason) {
    return new Change(kind, reason, List.of(), List.of(), List.of());
  }

  boolean isAtLeast(Kind least) {
    return kind.compareTo(least) >= 0;
  }

  /** The files whose rows were read and cannot be read again. */
  List<String> lostFiles() {
    return Stream.of(altered, gone, expired).flatMap(List::stream).toList();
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
