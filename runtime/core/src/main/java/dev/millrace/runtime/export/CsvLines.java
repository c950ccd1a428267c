package dev.millrace.runtime.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.millrace.api.frame.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CSV that a spreadsheet can open safely. Null is an empty cell, and empty text is {@code ""}. */
final class CsvLines implements RowWriter {
  private static final Pattern FORMULA =
      Pattern.compile("[\t\r\n]|\\s*[=+\\-@\uff1d\uff0b\uff0d\uff20]");
  private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d+(\\.\\d+)?");

  private final Schema schema;
  private final CsvWriter csv;

  private CsvLines(Schema schema, OutputStream out) {
    this.schema = schema;
    this.csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(new Quoting())
            .build(out, UTF_8);
    csv.writeRecord(schema.names().stream().map(CsvLines::asText).toList());
  }

  static RowWriter open(Schema schema, OutputStream out) {
    return new CsvLines(schema, out);
  }

  @Override
  public void write(List<@Nullable Object> row) {
    CsvWriter.CsvWriterRecord record = csv.writeRecord();
    for (int column = 0; column < row.size(); column++) {
      Object value = row.get(column);
      record.writeField(
          value == null
              ? null
              : value instanceof Number
                  ? ValueText.of(schema.type(column), value)
                  : asText(ValueText.of(schema.type(column), value)));
    }
    record.endRecord();
  }

  private static String asText(String text) {
    return FORMULA.matcher(text).lookingAt() && !NEGATIVE_NUMBER.matcher(text).matches()
        ? "'" + text
        : text;
  }

  @Override
  public void finish() throws IOException {
    csv.flush();
  }

  private static final class Quoting implements QuoteStrategy {
    @Override
    public boolean quoteEmpty(int line, int index) {
      return true;
    }

    /** Some spreadsheets part cells at semicolons and tabs too, and drop spaces at the ends. */
    @Override
    public boolean quoteValue(int line, int index, String value) {
      return value.indexOf(';') >= 0
          || value.indexOf('\t') >= 0
          || value.startsWith(" ")
          || value.endsWith(" ");
    }
  }
}
