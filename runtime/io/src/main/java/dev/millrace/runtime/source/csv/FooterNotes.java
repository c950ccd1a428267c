package dev.millrace.runtime.source.csv;

import dev.millrace.runtime.source.value.Chars;
import dev.millrace.runtime.source.value.NullWords;
import java.util.regex.Pattern;

/**
 * Finds notes below a table that a spreadsheet has padded with separators, so that they look like
 * rows.
 */
final class FooterNotes {
  private static final int CHARACTERS_SEEN = 80;
  private static final Pattern NOTE =
      Pattern.compile(
          "(?is)[*#\u00a9].*|.*:( .*)?|(\\S+ ){3,}.*\\.|(sources?|notes?|generated|exported|printed|created|downloaded|copyright|confidential|end of|page \\d+)\\b.*");

  private final int width;
  private boolean aboveIsNumber;
  private boolean isApart;
  private boolean hasInnerGaps;
  private boolean hasRows;
  private long line;
  private int rows;
  private boolean hasNote;

  FooterNotes(int width) {
    this.width = width;
  }

  void emptyRow() {
    isApart = true;
  }

  /** A row with its first cell's text, whose cells after {@code lastFilled} are empty. */
  void row(long rowLine, char[] text, int from, int to, int lastFilled) {
    int length = Math.min(to - from, CHARACTERS_SEEN);
    boolean isNumber = length > 0 && Chars.isDigit(text[from]);
    if (hasRows && length > 0 && lastFilled < Math.min(2, width - 1)) {
      boolean standsOut =
          (isApart && !hasInnerGaps)
              || (aboveIsNumber
                  && Character.isLetter(text[from])
                  && !NullWords.isNull(text, from, from + length));
      if (hasNote
          || (lastFilled == 0 && standsOut)
          || NOTE.matcher(new String(text, from, length).strip()).matches()) {
        line = hasNote ? line : rowLine;
        hasNote = true;
        rows++;
      }
    } else {
      hasInnerGaps |= isApart;
      hasNote = false;
      rows = 0;
    }
    aboveIsNumber = isNumber;
    hasRows = true;
    isApart = false;
  }

  /** How many of the last rows look like notes. */
  int rows() {
    return rows;
  }

  /** The line of the first of those. */
  long line() {
    return line;
  }
}
