package dev.millrace.runtime.source.csv;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.millrace.runtime.source.value.Limits;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;

/** FastCSV's records as ranges of its buffer. */
final class CsvParser extends AbstractBaseCsvCallbackHandler<Boolean> {
  /** Takes cells, whose characters are valid only during the call. */
  @FunctionalInterface
  interface Cells {
    void add(int index, char[] text, int from, int to, boolean quoted);
  }

  /** Text that is not CSV. */
  static final class Malformed extends RuntimeException {
    Malformed(String problem) {
      super(problem);
    }
  }

  static final String TEXT_AFTER_QUOTE =
      "text follows a closing quote. A quote inside a quoted cell must be doubled.";

  private final Cells cells;
  private final Iterator<Boolean> records;
  private long characters;

  /** With {@code padded}, spaces may stand between a separator and a quote. */
  CsvParser(Reader text, char separator, boolean padded, Cells cells) {
    this.cells = cells;
    this.records =
        CsvReader.builder()
            .fieldSeparator(separator)
            .trimWhitespacesAroundQuotes(padded)
            .skipEmptyLines(false)
            .allowUnclosedQuote(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .maxBufferSize(Limits.CELL_CHARACTERS)
            .build(this, new Counted(text))
            .iterator();
  }

  /** Hands over the next record's cells, of which an empty line has none. */
  boolean next() throws IOException {
    try {
      return records.hasNext() && records.next();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } catch (CsvParseException e) {
      // FastCSV wraps what its handler throws.
      Throwable cause = e.getCause() == null ? e : e.getCause();
      if (cause instanceof CsvParseException) {
        throw new Malformed(problem(String.valueOf(cause.getMessage())));
      } else if (cause instanceof Error error) {
        throw error;
      }
      throw cause instanceof RuntimeException failure ? failure : e;
    }
  }

  private static String problem(String message) {
    if (message.startsWith("Unclosed")) {
      return "a quote is never closed. Is the file cut off?";
    }
    return message.contains("closing quote")
        ? TEXT_AFTER_QUOTE
        : "a cell is longer than the limit of "
            + Limits.CELL_CHARACTERS
            + " characters. Is a quote left open?";
  }

  long line() {
    return getStartingLineNumber();
  }

  long characters() {
    return characters;
  }

  @Override
  protected void handleField(int index, char[] text, int from, int length, boolean quoted) {
    if (index >= Limits.COLUMNS) {
      throw new Malformed("the row has more than the limit of " + Limits.COLUMNS + " cells.");
    }
    cells.add(index, text, from, from + length, quoted);
  }

  @Override
  protected Boolean buildRecord() {
    return true;
  }

  private final class Counted extends FilterReader {
    Counted(Reader text) {
      super(text);
    }

    @Override
    public int read(char[] target, int offset, int length) throws IOException {
      int count = in.read(target, offset, length);
      characters += Math.max(0, count);
      return count;
    }
  }
}
