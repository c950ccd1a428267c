package dev.millrace.runtime.source.csv;

import dev.millrace.runtime.source.value.Chars;
import dev.millrace.runtime.source.value.NullWords;
import java.util.regex.Pattern;

/**
 * Finds notes below a table that a spreadsheet has padded with separators, so that they look like
 * rows.
 */
final class FooterNotes {
  private static final int KEPT_CHARACTERS = 80;
  private static final Pattern NOTE =
      Pattern.compile(
          "(?is)[*#\u00a9].*|.*:( .*)?|(\\S+ ){3,}.*\\.|(sources?|notes?|generated|exported|printed|created|downloaded|copyright|confidential|end of|page \\d+)\\b.*");

  private final char[] first = new char[KEPT_CHARACTERS];
  private int length;
  private boolean aboveIsNumber;
  private boolean isApart;
  private boolean hasInnerGaps;
  private boolean hasRows;
  private long line;
  private int rows;
  private boolean hasNote;

  void firstCell(char[] text, int from, int to) {
    length = Math.min(to - from, KEPT_CHARACTERS);
    System.arraycopy(text, from, first, 0, length);
  }

  void emptyRow() {
    isApart = true;
  }

  /** Ends a row whose cells after {@code lastFilled} are empty. */
  void endRow(long rowLine, int lastFilled, int width) {
    boolean isNumber = length > 0 && Chars.isDigit(first[0]);
    if (hasRows && length > 0 && lastFilled < Math.min(2, width - 1)) {
      boolean standsOut =
          (isApart && !hasInnerGaps)
              || (aboveIsNumber
                  && Character.isLetter(first[0])
                  && !NullWords.isNull(first, 0, length));
      if (hasNote
          || (lastFilled == 0 && standsOut)
          || NOTE.matcher(new String(first, 0, length).strip()).matches()) {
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
    length = 0;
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
