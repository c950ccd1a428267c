package dev.millrace.runtime.source.file;

import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.value.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Serializable;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file's text. A byte order mark overrules the encoding, and stays in the text.
 *
 * @param converter for a file that is not text itself
 */
public record TextFile(FileBytes bytes, String encoding, @Nullable Converter converter)
    implements Serializable {
  /** Gives a whole file as text. */
  public interface Converter extends Serializable {
    Reader open(FileBytes file) throws IOException;
  }

  public static final int BUFFER = 1 << 16;
  public static final String BYTE_ORDER_MARK = "\ufeff";

  /** Unicode keeps this code for a program's own use, so no text has it. */
  static final char NO_CHARACTER = SourceOptions.NONE;

  public long size() {
    return bytes.size();
  }

  /** Whether reading can start after any byte that is a line feed. */
  public boolean isSplittable() throws IOException {
    String name = Charset.forName(encoding).name();
    if (converter != null
        || bytes.isPacked()
        || !name.matches("UTF-8|US-ASCII|ISO-8859-.*|windows-125.")) {
      return false;
    }
    try (BOMInputStream start = marked(size())) {
      return !start.hasBOM() || start.getBOMCharsetName().equals(name);
    }
  }

  /** The text of a range of bytes. */
  public Reader open(long from, long to) throws IOException {
    return converter == null ? open(from, to, CodingErrorAction.REPORT) : converter.open(bytes);
  }

  private Reader open(long from, long to, CodingErrorAction onError) throws IOException {
    InputStream content = from == 0 ? marked(to) : bytes.unpacked(from, to);
    try {
      String name =
          content instanceof BOMInputStream start && start.hasBOM()
              ? start.getBOMCharsetName()
              : encoding;
      return new InputStreamReader(
          content,
          Charset.forName(name)
              .newDecoder()
              .onMalformedInput(onError)
              .onUnmappableCharacter(onError)
              .replaceWith(String.valueOf(NO_CHARACTER)));
    } catch (IOException e) {
      content.close();
      throw e;
    }
  }

  private BOMInputStream marked(long to) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(bytes.unpacked(0, to))
        .setByteOrderMarks(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE)
        .setInclude(true)
        .get();
  }

  /** Offsets after {@code from}, at least {@code step} bytes apart, that follow a line feed. */
  public List<Long> lineStarts(long from, long step) throws IOException {
    List<Long> starts = new ArrayList<>();
    for (long at = from + step; at < size(); at += step) {
      at = endOfLine(at);
      if (at < size()) {
        starts.add(at);
      }
    }
    return starts;
  }

  private long endOfLine(long from) throws IOException {
    try (InputStream stored = bytes.stored(from, size())) {
      byte[] chunk = new byte[8192];
      long at = from;
      for (int length = stored.read(chunk); length >= 0; length = stored.read(chunk)) {
        int found = new String(chunk, 0, length, StandardCharsets.ISO_8859_1).indexOf('\n');
        if (found >= 0) {
          return at + found + 1;
        }
        at += length;
      }
      return size();
    }
  }

  /** The file's start: at least so many lines, unless the file or the longest cell ends first. */
  public String head(int lines) {
    try (Reader reader = open(0, size())) {
      StringBuilder head = new StringBuilder();
      char[] chunk = new char[8192];
      int found = 0;
      while (found <= lines && head.length() <= Limits.CELL_CHARACTERS) {
        int length = reader.read(chunk);
        if (length < 0) {
          return head.append('\n').toString();
        }
        for (int i = 0; i < length; i++) {
          found += chunk[i] == '\n' || chunk[i] == '\r' ? 1 : 0;
        }
        head.append(chunk, 0, length);
      }
      return head.toString();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public SourceException problem(String problem) {
    return bytes.problem(problem);
  }

  /** A problem on a line that is counted from the byte at {@code from}. */
  public SourceException problem(long from, long line, String problem) {
    try {
      long before = from == 0 ? 0 : linesBeforeUndecodable(from);
      return new SourceException(
          bytes.alias(),
          bytes
              + ", line "
              + (before + line)
              + (problem.startsWith("column '") ? ", " : ": ")
              + problem);
    } catch (IOException e) {
      return bytes.failure(e);
    }
  }

  public SourceException failure(IOException cause) {
    if (!(cause instanceof CharacterCodingException)) {
      return bytes.failure(cause);
    }
    try {
      return problem(
          0,
          linesBeforeUndecodable(size()) + 1,
          "this is not "
              + encoding
              + " text. Set the option 'encoding', such as windows-1252 or UTF-16LE, or 'format' if it is not text.");
    } catch (IOException e) {
      return bytes.failure(e);
    }
  }

  /** Counts the line ends up to the byte at {@code to}, or up to bytes that are no text. */
  private long linesBeforeUndecodable(long to) throws IOException {
    try (Reader text = open(0, to, CodingErrorAction.REPLACE)) {
      long lines = 0;
      char last = 0;
      char[] chunk = new char[BUFFER];
      for (int length = text.read(chunk); length >= 0; length = text.read(chunk)) {
        for (int i = 0; i < length; last = chunk[i++]) {
          if (chunk[i] == NO_CHARACTER) {
            return lines;
          }
          lines += chunk[i] == '\r' || (chunk[i] == '\n' && last != '\r') ? 1 : 0;
        }
      }
      return lines;
    }
  }
}
