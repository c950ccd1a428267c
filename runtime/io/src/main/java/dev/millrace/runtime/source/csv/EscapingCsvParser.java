package dev.millrace.runtime.source.csv;

import dev.millrace.runtime.source.text.MalformedRow;
import dev.millrace.runtime.source.value.Limits;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.Optional;

/**
 * Does what FastCSV cannot: it takes escapes, keeps each record's text, and goes on after a
 * malformed cell, at the line after the one on which that cell starts.
 */
final class EscapingCsvParser implements CsvParser {
  private static final int END = -1;
  private static final String LETTERS = "0btnvfrZ";
  private static final String MEANINGS = "\0\b\t\n\u000b\f\r\u001a";

  private final Reader text;
  private final Dialect dialect;
  private final Quoting quoting;
  private final CsvRecord cells;

  /** Holds the current record from {@code start} on. Other positions are counted from there. */
  private char[] buffer = new char[8192];

  private int start;
  private int end;
  private int at;
  private int recordLength;
  private char[] cell = new char[64];
  private int length;
  private boolean literal;
  private long line = 1;
  private long characters;

  EscapingCsvParser(Reader text, Dialect dialect, CsvRecord cells) {
    this.text = text;
    this.dialect = dialect;
    this.quoting = dialect.quoting();
    this.cells = cells;
  }

  @Override
  public boolean next() throws IOException {
    for (int i = start; i < start + at; i++) {
      line +=
          buffer[i] == '\r' || (buffer[i] == '\n' && (i == start || buffer[i - 1] != '\r')) ? 1 : 0;
    }
    start += at;
    at = 0;
    cells.clear();
    if (peek() == END) {
      return false;
    }
    int cellStart = 0;
    try {
      while (cells.size() > 0 ? skip(dialect.separator()) : !atLineEnd()) {
        cellStart = at;
        readCell();
        cells.add(cell, 0, length, literal);
      }
    } catch (MalformedRow e) {
      at = cellStart;
      while (!atLineEnd()) {
        at++;
      }
      endRecord();
      throw e;
    }
    endRecord();
    return true;
  }

  private void endRecord() throws IOException {
    recordLength = at;
    skip('\r');
    skip('\n');
  }

  private void readCell() throws IOException {
    int from = at;
    length = 0;
    skipPadding();
    literal = skip(quoting.quote());
    if (literal) {
      readQuoted();
      return;
    }
    at = from;
    boolean escapes = quoting.escapes() != Quoting.Escapes.IN_QUOTES;
    boolean isDump = quoting.escapes() == Quoting.Escapes.DUMP;
    for (int next = peek(); !endsCell(next); next = peek()) {
      at++;
      append(escapes && next == quoting.escape() ? escaped(isDump) : next);
    }
    literal |= isDump && length == 0;
  }

  private void readQuoted() throws IOException {
    while (true) {
      int next = peek();
      if (next == END) {
        throw new MalformedRow(UNCLOSED_QUOTE);
      }
      at++;
      if (next == quoting.quote() && !skip(quoting.quote())) {
        break;
      }
      append(
          next == quoting.escape()
              ? escaped(quoting.escapes() != Quoting.Escapes.IN_QUOTES)
              : next);
    }
    skipPadding();
    if (!endsCell(peek())) {
      throw new MalformedRow(TEXT_AFTER_QUOTE);
    }
  }

  /** What an escape character stands for. Before anything that needs none, it is itself. */
  private int escaped(boolean takesLetters) throws IOException {
    int next = peek();
    int letter = takesLetters ? LETTERS.indexOf(next) : -1;
    boolean isSpecial =
        next == quoting.escape()
            || next == quoting.quote()
            || (quoting.escapes() != Quoting.Escapes.IN_QUOTES && next != END && endsCell(next));
    if (letter < 0 && !isSpecial) {
      return quoting.escape();
    }
    at++;
    literal = true;
    return isSpecial ? next : MEANINGS.charAt(letter);
  }

  private void append(int character) {
    if (length == cell.length) {
      if (length >= Limits.CELL_CHARACTERS) {
        throw new MalformedRow(LONG_CELL);
      }
      cell = Arrays.copyOf(cell, Math.min(2 * length, Limits.CELL_CHARACTERS));
    }
    cell[length++] = (char) character;
  }

  private void skipPadding() throws IOException {
    while (dialect.padded() && peek() <= ' ' && !endsCell(peek())) {
      at++;
    }
  }

  private boolean endsCell(int character) {
    return character == dialect.separator()
        || character == '\n'
        || character == '\r'
        || character == END;
  }

  private boolean atLineEnd() throws IOException {
    return peek() != dialect.separator() && endsCell(peek());
  }

  private boolean skip(char character) throws IOException {
    boolean found = peek() == character;
    at += found ? 1 : 0;
    return found;
  }

  private int peek() throws IOException {
    return start + at < end || fill() ? buffer[start + at] : END;
  }

  private boolean fill() throws IOException {
    if (end == buffer.length) {
      if (at >= Limits.ROW_CHARACTERS) {
        recordLength = -1;
        throw MalformedRow.tooLong();
      }
      char[] kept =
          at < buffer.length / 2
              ? buffer
              : new char[Math.min(2 * buffer.length, Limits.ROW_CHARACTERS)];
      System.arraycopy(buffer, start, kept, 0, at);
      buffer = kept;
      start = 0;
      end = at;
    }
    int count = Math.max(0, text.read(buffer, end, buffer.length - end));
    end += count;
    characters += count;
    return count > 0;
  }

  /** The last record as it is written, unless it has no end within the limit. */
  Optional<String> written() {
    return recordLength < 0
        ? Optional.empty()
        : Optional.of(new String(buffer, start, recordLength));
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public long characters() {
    return characters;
  }
}
