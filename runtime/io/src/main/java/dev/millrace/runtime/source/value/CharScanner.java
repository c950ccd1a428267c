package dev.millrace.runtime.source.value;

/** A position in a range of a parser's buffer, which moves past what it finds there. */
final class CharScanner {
  /** What {@link #number} gives where there is none. */
  static final int NONE = -1;

  private char[] text = {};
  private int at;
  private int end;

  void reset(char[] chars, int from, int to) {
    text = chars;
    at = from;
    end = to;
  }

  int position() {
    return at;
  }

  boolean atEnd() {
    return at == end;
  }

  /** The next character, or zero at the end. */
  char peek() {
    return at < end ? text[at] : 0;
  }

  boolean skip(char character) {
    boolean found = at < end && text[at] == character;
    at += found ? 1 : 0;
    return found;
  }

  /** Moves past a word of small ASCII letters, in any letter case. */
  boolean skip(String word) {
    boolean found = at + word.length() <= end && Chars.spell(text, at, at + word.length(), word);
    at += found ? word.length() : 0;
    return found;
  }

  /** Reads at most {@code most} digits, of which there must be {@code fewest}. */
  int number(int fewest, int most) {
    int from = at;
    int next = from;
    int value = 0;
    for (int last = Math.min(end, from + most); next < last && Chars.isDigit(text[next]); next++) {
      value = value * 10 + (text[next] - '0');
    }
    at = next;
    return next - from < fewest ? NONE : value;
  }
}
