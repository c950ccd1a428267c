package dev.millrace.runtime.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The text format of PostgreSQL's {@code COPY}. */
public final class CopyLines extends Lines {
  private static final byte[] NULL = {'\\', 'N'};

  private CopyLines(Schema schema, OutputStream out) {
    super(schema, out, false);
  }

  /** Writes all rows, and returns their number. */
  public static long write(Schema schema, BatchReader rows, OutputStream out) throws IOException {
    return new CopyLines(schema, out).writeAll(rows);
  }

  /** A value as PostgreSQL reads it. */
  public static String text(Type type, Object value) {
    return value instanceof byte[] bytes
        ? "\\x" + HexFormat.of().formatHex(bytes)
        : ValueText.of(type, value);
  }

  @Override
  void addBefore(TextBuffer line, int column) {
    if (column > 0) {
      line.add(column == schema.size() ? '\n' : '\t');
    }
  }

  @Override
  boolean addPlainText(TextBuffer line, int column, byte[] text, int from, int to) {
    int rest = from;
    for (int at = from; at < to; at++) {
      byte next = text[at];
      if (next == '\\' || next == '\t' || next == '\n' || next == '\r') {
        line.add(text, rest, at);
        line.add('\\');
        line.add(next == '\t' ? 't' : next == '\n' ? 'n' : next == '\r' ? 'r' : '\\');
        rest = at + 1;
      }
    }
    line.add(text, rest, to);
    return true;
  }

  @Override
  void addValue(TextBuffer line, int column, @Nullable Object value) {
    if (value == null) {
      line.add(NULL);
    } else {
      byte[] text = text(schema.type(column), value).getBytes(UTF_8);
      addPlainText(line, column, text, 0, text.length);
    }
  }
}
