package dev.millrace.runtime.source.value;

/** Looks at a range of a parser's buffer without making a string of it. */
public final class Chars {
  private Chars() {}

  public static boolean equal(char[] text, int from, int to, String word) {
    if (to - from != word.length()) {
      return false;
    }
    for (int i = from; i < to; i++) {
      if (text[i] != word.charAt(i - from)) {
        return false;
      }
    }
    return true;
  }

  /** As {@link #equal}, in any letter case, for a word of small ASCII letters. */
  public static boolean spell(char[] text, int from, int to, String word) {
    if (to - from != word.length()) {
      return false;
    }
    for (int i = from; i < to; i++) {
      if ((text[i] | 0x20) != word.charAt(i - from)) {
        return false;
      }
    }
    return true;
  }

  /** Where the range starts without its leading spaces. */
  public static int start(char[] text, int from, int to) {
    int start = from;
    while (start < to && isSpace(text[start])) {
      start++;
    }
    return start;
  }

  /** Where the range ends without its trailing spaces. */
  public static int end(char[] text, int from, int to) {
    int end = to;
    while (end > from && isSpace(text[end - 1])) {
      end--;
    }
    return end;
  }

  public static String strip(String text) {
    char[] chars = text.toCharArray();
    int start = start(chars, 0, chars.length);
    return text.substring(start, end(chars, start, chars.length));
  }

  public static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  private static boolean isSpace(char character) {
    return character == ' ' || character == '\t' || character == '\u00a0';
  }
}
