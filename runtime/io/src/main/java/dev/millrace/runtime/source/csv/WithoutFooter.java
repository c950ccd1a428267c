package dev.millrace.runtime.source.csv;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.runtime.source.file.TextFile;
import java.io.IOException;
import java.io.Reader;
import java.util.regex.Pattern;

/**
 * A file's text without the lines below its table: so many as the option {@code footerRows} says,
 * or else those that database tools print there.
 */
final class WithoutFooter extends Reader {
  private static final int MAX_FOOTER = 1 << 14;
  private static final Pattern ROW_COUNT =
      Pattern.compile(
          "\\(\\d+ rows?( affected)?\\)|\\d+ rows? (selected\\.|in set.*)|Completion time: \\d.*|\u001a");

  private final Reader text;
  private final CsvLayout layout;
  private final char[] held;
  private int at;
  private int end;
  private boolean isAtEnd;

  WithoutFooter(Reader text, CsvLayout layout) {
    this.text = text;
    this.layout = layout;
    TextFile file = layout.file();
    boolean isSmall =
        file.converter() == null && !file.bytes().isPacked() && file.size() < MAX_FOOTER;
    // A text has no more characters than bytes, so a small file is held whole.
    this.held = new char[isSmall ? (int) file.size() + 1 : 4 * MAX_FOOTER];
  }

  @Override
  public int read(char[] target, int offset, int length) throws IOException {
    if (!isAtEnd && end - at <= MAX_FOOTER) {
      fill();
    }
    int count = Math.min(length, end - at - (isAtEnd ? 0 : MAX_FOOTER));
    System.arraycopy(held, at, target, offset, count);
    at += count;
    return count == 0 && length > 0 ? -1 : count;
  }

  private void fill() throws IOException {
    System.arraycopy(held, at, held, 0, end - at);
    end -= at;
    at = 0;
    while (end < held.length && !isAtEnd) {
      int count = text.read(held, end, held.length - end);
      isAtEnd = count < 0;
      end = isAtEnd ? tableEnd() : end + count;
    }
  }

  private int tableEnd() {
    Integer stated = layout.options().footerRows();
    int left = requireNonNullElse(stated, 0);
    // In a table of one column, an empty line counts only above a value.
    boolean dropsEmpty = layout.names().size() == 1;
    int cut = end;
    int lineEnd = end;
    while (lineEnd > 0) {
      int lineStart = lineEnd - 1;
      while (lineStart > 0 && !startsLine(lineStart)) {
        lineStart--;
      }
      String line =
          new String(held, lineStart, lineEnd - lineStart)
              .replace(layout.dialect().separator(), ' ')
              .strip();
      if (!line.isEmpty() && (stated == null ? !isToolOutput(line) : left-- == 0)) {
        return cut;
      }
      dropsEmpty |= !line.isEmpty();
      cut = dropsEmpty ? lineStart : cut;
      lineEnd = lineStart;
    }
    return cut;
  }

  private boolean startsLine(int position) {
    return held[position - 1] == '\n' || (held[position - 1] == '\r' && held[position] != '\n');
  }

  private boolean isToolOutput(String line) {
    return ROW_COUNT.matcher(line).matches()
        || (layout.names().size() > 1 && !line.contains(" ") && CsvHead.isRule(line));
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
