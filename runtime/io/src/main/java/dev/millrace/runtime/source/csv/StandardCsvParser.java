package dev.millrace.runtime.source.csv;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.millrace.runtime.source.text.MalformedRow;
import dev.millrace.runtime.source.value.Limits;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;

/** FastCSV's records. */
final class StandardCsvParser extends AbstractBaseCsvCallbackHandler<Boolean> implements CsvParser {

  private final CsvRecord cells;
  private final Iterator<Boolean> records;
  private long characters;
  private long rowStart;

  StandardCsvParser(Reader text, Dialect dialect, CsvRecord cells) {
    this.cells = cells;
    this.records =
        CsvReader.builder()
            .fieldSeparator(dialect.separator())
            .quoteCharacter(dialect.quoting().quote())
            .trimWhitespacesAroundQuotes(dialect.padded())
            .skipEmptyLines(false)
            .allowUnclosedQuote(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .maxBufferSize(Limits.CELL_CHARACTERS)
            .build(this, new Counted(text))
            .iterator();
  }

  @Override
  public boolean next() throws IOException {
    rowStart = characters;
    cells.clear();
    try {
      return records.hasNext() && records.next();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } catch (CsvParseException e) {
      // FastCSV wraps what its handler throws.
      Throwable cause = e.getCause() == null ? e : e.getCause();
      if (cause instanceof CsvParseException) {
        throw new MalformedRow(problem(String.valueOf(cause.getMessage())));
      } else if (cause instanceof Error error) {
        throw error;
      }
      throw cause instanceof RuntimeException failure ? failure : e;
    }
  }

  private static String problem(String message) {
    return message.startsWith("Unclosed")
        ? UNCLOSED_QUOTE
        : message.contains("closing quote") ? TEXT_AFTER_QUOTE : LONG_CELL;
  }

  @Override
  public long line() {
    return getStartingLineNumber();
  }

  @Override
  public long characters() {
    return characters;
  }

  @Override
  protected void handleField(int index, char[] text, int from, int length, boolean quoted) {
    cells.add(text, from, length, quoted);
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
      if (characters - rowStart > Limits.ROW_CHARACTERS) {
        throw MalformedRow.tooLong();
      }
      int count = in.read(target, offset, length);
      characters += Math.max(0, count);
      return count;
    }
  }
}
