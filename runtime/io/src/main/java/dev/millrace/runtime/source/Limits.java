package dev.millrace.runtime.source;

/** Sizes beyond which a file is refused, because it is far likelier broken than meant. */
final class Limits {
  static final int CELL_CHARACTERS = 16_000_000;
  static final int COLUMNS = 20_000;
  static final int NESTING = 100;
  static final int NUMBER_CHARACTERS = 1_000;

  private Limits() {}
}
