package dev.millrace.runtime.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.frame.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CSV that a spreadsheet can open safely. Null is an empty cell, and empty text is {@code ""}. */
final class CsvLines extends Lines {
  private static final Pattern FORMULA =
      Pattern.compile("[\t\r\n]|\\s*[=+\\-@\uff1d\uff0b\uff0d\uff20]");
  private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d+(\\.\\d+)?");

  private static final byte NEEDS_QUOTES = 1;
  private static final byte IS_QUOTE = 2;
  private static final byte NOT_ASCII = 4;
  private static final byte[] TRAITS = new byte[256];

  static {
    // Some spreadsheets part cells at semicolons and tabs too.
    for (char character : ",;\t\r\n".toCharArray()) {
      TRAITS[character] = NEEDS_QUOTES;
    }
    TRAITS['"'] = NEEDS_QUOTES | IS_QUOTE;
    Arrays.fill(TRAITS, 0x80, 0x100, NOT_ASCII);
  }

  private CsvLines(Schema schema, OutputStream out) {
    super(schema, out, false);
  }

  static BatchWriter open(Schema schema, OutputStream out) throws IOException {
    CsvLines lines = new CsvLines(schema, out);
    TextBuffer header = new TextBuffer(0);
    for (int column = 0; column < schema.size(); column++) {
      lines.addBefore(header, column);
      addText(header, column, schema.field(column).name());
    }
    lines.addBefore(header, schema.size());
    header.writeTo(out);
    return lines;
  }

  @Override
  void addBefore(TextBuffer line, int column) {
    if (column == schema.size()) {
      line.add('\n');
    } else if (column > 0) {
      line.add(',');
    }
  }

  @Override
  boolean addPlainText(TextBuffer line, int column, byte[] text, int from, int to) {
    int traits = traitsOf(text, from, to);
    if ((traits & NOT_ASCII) != 0 || mayBeFormula(text, from, to)) {
      return false;
    }
    addCell(line, column, text, from, to, traits);
    return true;
  }

  @Override
  void addValue(TextBuffer line, int column, @Nullable Object value) {
    if (value instanceof Number || value instanceof Boolean) {
      line.add(ValueText.of(schema.type(column), value));
    } else if (value != null) {
      addText(line, column, ValueText.of(schema.type(column), value));
    }
  }

  private static void addText(TextBuffer line, int column, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    if (mayBeFormula(bytes, 0, bytes.length)
        && FORMULA.matcher(text).lookingAt()
        && !NEGATIVE_NUMBER.matcher(text).matches()) {
      bytes = ("'" + text).getBytes(UTF_8);
    }
    addCell(line, column, bytes, 0, bytes.length, traitsOf(bytes, 0, bytes.length));
  }

  /** Spares the patterns whatever starts with a letter or a digit, after any spaces. */
  private static boolean mayBeFormula(byte[] text, int from, int to) {
    int at = from;
    while (at < to && text[at] == ' ') {
      at++;
    }
    return at < to && !(text[at] > 0 && Character.isLetterOrDigit(text[at]));
  }

  private static int traitsOf(byte[] text, int from, int to) {
    int traits = 0;
    for (int at = from; at < to; at++) {
      traits |= TRAITS[text[at] & 0xff];
    }
    return traits;
  }

  /** At a line's start, # may pass for a comment, and a byte order mark for a joined file. */
  private static boolean hasSpecialStart(byte[] text, int from, int to) {
    return text[from] == '#'
        || (text[from] == (byte) 0xEF
            && new String(text, from, to - from, UTF_8).startsWith("\ufeff"));
  }

  private static void addCell(
      TextBuffer line, int column, byte[] text, int from, int to, int traits) {
    // Some readers drop spaces at the ends.
    if ((traits & NEEDS_QUOTES) == 0
        && from < to
        && text[from] != ' '
        && text[to - 1] != ' '
        && !(column == 0 && hasSpecialStart(text, from, to))) {
      line.add(text, from, to);
      return;
    }
    line.add('"');
    int rest = from;
    for (int at = from; (traits & IS_QUOTE) != 0 && at < to; at++) {
      if (text[at] == '"') {
        line.add(text, rest, at + 1);
        rest = at;
      }
    }
    line.add(text, rest, to);
    line.add('"');
  }
}
