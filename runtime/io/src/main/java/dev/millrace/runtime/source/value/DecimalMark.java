package dev.millrace.runtime.source.value;

/** What stands between a number's whole part and its fraction. */
public enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.'),
  /** Nothing has shown it, so a point is taken as the mark and a comma is refused. */
  UNKNOWN('.', ' ');

  public final char mark;
  final char thousands;

  DecimalMark(char mark, char thousands) {
    this.mark = mark;
    this.thousands = thousands;
  }
}
