package dev.millrace.runtime.source.value;

import java.util.Locale;
import java.util.Set;

/** What stands among numbers, dates or booleans where there is no value. Among words it is text. */
public final class NullWords {
  private static final int LONGEST = 8;
  private static final Set<String> NULLS =
      Set.of(
          "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "null", "(null)", "<null>", "nil", "none",
          "nat", "\\n");

  /** A dash may as well be zero, and a spreadsheet's error hides a value. */
  private static final Set<String> PLACEHOLDERS =
      Set.of(
          "-", "--", "\u2013", "\u2014", "?", ".", "..", "...", "#div/0!", "#value!", "#ref!",
          "#num!", "#name?", "#null!", "#spill!", "#calc!");

  /** What MySQL writes for a date or a time that it was not given. */
  private static final String ZERO_DATE = "0000-00-00";

  private NullWords() {}

  public static boolean isNull(char[] text, int from, int to) {
    return isOneOf(NULLS, text, from, to);
  }

  /** Whether the text may mean null, or something else. */
  public static boolean isPlaceholder(char[] text, int from, int to) {
    return isOneOf(PLACEHOLDERS, text, from, to)
        || Chars.equal(text, from, Math.min(to, from + ZERO_DATE.length()), ZERO_DATE);
  }

  private static boolean isOneOf(Set<String> words, char[] text, int from, int to) {
    return from < to
        && to - from <= LONGEST
        && !Chars.isDigit(text[to - 1])
        && words.contains(new String(text, from, to - from).toLowerCase(Locale.ROOT));
  }
}
