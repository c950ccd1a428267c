package dev.millrace.runtime.source;

/** What stands between a number's whole part and its fraction. */
enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.'),
  /** Nothing has shown it, so a point is taken as the mark and a comma is refused. */
  UNKNOWN('.', ' ');

  final char mark;
  final char thousands;

  DecimalMark(char mark, char thousands) {
    this.mark = mark;
    this.thousands = thousands;
  }
}
