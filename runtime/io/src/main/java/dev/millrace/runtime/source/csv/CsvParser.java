package dev.millrace.runtime.source.csv;

import dev.millrace.runtime.source.value.Limits;
import java.io.IOException;
import java.io.Reader;

/** Parts text into records and cells. Text that is not CSV is a {@link MalformedRow}. */
interface CsvParser {
  String TEXT_AFTER_QUOTE =
      "text follows a closing quote. A quote inside a quoted cell must be doubled. If the file escapes quotes, or has no quoting, set the option 'escape' or 'quote'.";
  String UNCLOSED_QUOTE =
      "a quote is never closed. Is the file cut off? If it has no quoting, set the option 'quote' to none.";
  String LONG_CELL =
      "a cell is longer than the limit of "
          + Limits.CELL_CHARACTERS
          + " characters. Is a quote left open?";

  static CsvParser of(Reader text, Dialect dialect, CsvRecord cells) {
    return dialect.quoting().escapes() == Quoting.Escapes.NOWHERE
        ? new StandardCsvParser(text, dialect, cells)
        : new EscapingCsvParser(text, dialect, cells);
  }

  /** Fills the parser's record with the next one's cells, of which an empty line has none. */
  boolean next() throws IOException;

  /** The line, from 1, on which the last record starts. */
  long line();

  /** About how many characters were read so far. */
  long characters();
}
