package dev.millrace.runtime.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;

/**
 * Makes text safe to print: what a terminal would act on is written out, such as {@code \n} or
 * {@code \\u001b}.
 */
public final class TerminalText {
  private static final int C1_LEAD_BYTE = 0xc2;

  private TerminalText() {}

  /** The text on one line. */
  public static String line(String text) {
    return escapeAllBut("", text);
  }

  /** As {@link #line}, but line feeds and tabs stay. */
  public static String lines(String text) {
    return escapeAllBut("\n\t", text.replace("\r\n", "\n"));
  }

  /** Passes UTF-8 on, with its control codes escaped but for line feeds and tabs. */
  public static OutputStream stream(OutputStream terminal) {
    return new Escaping(terminal);
  }

  private static String escapeAllBut(String kept, String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if (isControl(character) && kept.indexOf(character) < 0) {
        safe.append(escape(character));
      } else {
        safe.append(character);
      }
    }
    return safe.toString();
  }

  /** Control codes, line and paragraph separators, and the marks that reorder text. */
  static boolean isControl(int character) {
    return Character.isISOControl(character)
        || (character >= 0x2028 && character <= 0x202e)
        || (character >= 0x2066 && character <= 0x2069);
  }

  static String escape(int character) {
    return switch (character) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\u" + HexFormat.of().toHexDigits((char) character);
    };
  }

  /**
   * The cells that the text takes on a terminal: two for East Asian characters and emoji, none for
   * accents.
   */
  public static int width(String text) {
    int width = 0;
    for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
      width += width(text.codePointAt(at));
    }
    return width;
  }

  private static int width(int character) {
    if (character < 0x300) {
      return 1;
    }
    int type = Character.getType(character);
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        Character.isIdeographic(character)
            || (character >= 0x3000 && character <= 0x33ff)
            || (character >= 0xac00 && character <= 0xd7a3)
            || (character >= 0xff01 && character <= 0xff60)
            || (character >= 0x1f300 && character <= 0x1faff);
    return wide ? 2 : 1;
  }

  private static final class Escaping extends FilterOutputStream {
    private boolean afterLeadByte;

    Escaping(OutputStream out) {
      super(out);
    }

    @Override
    public void write(int value) throws IOException {
      int next = value & 0xff;
      boolean wasAfterLeadByte = afterLeadByte;
      afterLeadByte = next == C1_LEAD_BYTE;
      if (wasAfterLeadByte || next < 0x80) {
        // Up to U+00BF, a character's last byte is its code.
        out.write(lines(Character.toString(next)).getBytes(UTF_8));
      } else if (!afterLeadByte) {
        out.write(next);
      }
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      int passed = offset;
      for (int i = offset; i < offset + length; i++) {
        if (afterLeadByte || bytes[i] < ' ' || bytes[i] > '~') {
          out.write(bytes, passed, i - passed);
          write(bytes[i]);
          passed = i + 1;
        }
      }
      out.write(bytes, passed, offset + length - passed);
    }
  }
}
