package dev.millrace.runtime.source.value;

/** Sizes beyond which a file is refused, because it is far likelier broken than meant. */
public final class Limits {
  public static final int CELL_CHARACTERS = 16_000_000;
  public static final int ROW_CHARACTERS = 2 * CELL_CHARACTERS;
  public static final int ELEMENTS = 4_000_000;
  public static final int COLUMNS = 20_000;
  public static final int NESTING = 100;
  public static final int NUMBER_CHARACTERS = 1_000;

  private Limits() {}
}
