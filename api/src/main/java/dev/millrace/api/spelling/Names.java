package dev.millrace.api.spelling;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.IntStream;

/** Helps messages about a name that was not found. */
public final class Names {
  private Names() {}

  /**
   * {@code " (closest: 'amount')"} when a known name is a likely spelling of {@code wanted}, else
   * empty text.
   */
  public static String hint(String wanted, Collection<String> known) {
    String best = null;
    int least = Math.max(2, wanted.length() / 3) + 1;
    for (String name : known) {
      int distance = distance(wanted.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
      if (distance < least) {
        least = distance;
        best = name;
      }
    }
    return best == null ? "" : " (closest: '" + best + "')";
  }

  private static int distance(String left, String right) {
    int[] row = IntStream.rangeClosed(0, right.length()).toArray();
    for (int i = 1; i <= left.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= right.length(); j++) {
        int replace = diagonal + (left.charAt(i - 1) == right.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[right.length()];
  }
}
