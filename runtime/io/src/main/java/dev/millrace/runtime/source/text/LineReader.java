package dev.millrace.runtime.source.text;

import dev.millrace.runtime.source.file.TextFile;
import dev.millrace.runtime.source.value.Limits;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** A text's lines, of which none may pass the limit for a cell. */
public final class LineReader implements Closeable {
  private final Reader text;
  private final char[] chunk = new char[8192];
  private int at;
  private int end;
  private char last;
  private long line;
  private long characters;

  public LineReader(Reader text) {
    this.text = text;
  }

  /** The next line, without its end or a byte order mark, or null. */
  public @Nullable String next() throws IOException {
    StringBuilder found = new StringBuilder();
    line++;
    while (at < end || fill()) {
      at += last == '\r' && chunk[at] == '\n' ? 1 : 0;
      int from = at;
      while (at < end && chunk[at] != '\n' && chunk[at] != '\r') {
        at++;
      }
      found.append(chunk, from, at - from);
      last = at < end ? chunk[at++] : 0;
      if (last != 0) {
        return unmarked(found);
      } else if (found.length() > Limits.CELL_CHARACTERS) {
        throw new MalformedRow(
            "the line is longer than the limit of " + Limits.CELL_CHARACTERS + " characters.");
      }
    }
    return found.isEmpty() ? null : unmarked(found);
  }

  private String unmarked(StringBuilder found) {
    return found.substring(line == 1 && found.indexOf(TextFile.BYTE_ORDER_MARK) == 0 ? 1 : 0);
  }

  private boolean fill() throws IOException {
    at = 0;
    end = Math.max(0, text.read(chunk));
    characters += end;
    return end > 0;
  }

  /** The number of the last line, from 1. */
  public long line() {
    return line;
  }

  public long characters() {
    return characters;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
