package dev.millrace.runtime.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.frame.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A table of any length: columns are sized by the first rows, and only ever grow after that. */
final class TableLines implements BatchWriter {
  private static final int HELD_ROWS = 1000;
  private static final int LONGEST_CELL = 80;

  private final Schema schema;
  private final OutputStream out;
  private final UnaryOperator<String> mask;
  private final TextTable table;
  private long rows;

  private TableLines(Schema schema, OutputStream out, UnaryOperator<String> mask) {
    this.mask = mask;
    this.schema = schema;
    this.out = out;
    this.table =
        new TextTable(schema.names().toArray(String[]::new))
            .alignRight(
                IntStream.range(0, schema.size())
                    .filter(column -> schema.type(column).kind().isNumeric())
                    .toArray());
  }

  static BatchWriter open(Schema schema, OutputStream out, UnaryOperator<String> mask) {
    return new TableLines(schema, out, mask);
  }

  @Override
  public void write(Batch batch) throws IOException {
    String[] cells = new String[schema.size()];
    for (int row = 0; row < batch.rows(); row++) {
      for (int column = 0; column < cells.length; column++) {
        cells[column] =
            shorten(mask.apply(ValueText.of(schema.type(column), batch.column(column).get(row))));
      }
      table.row(cells);
      if (++rows % HELD_ROWS == 0) {
        finish();
      }
    }
  }

  private static String shorten(String text) {
    return text.codePointCount(0, text.length()) <= LONGEST_CELL
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_CELL - 3)) + "...";
  }

  @Override
  public void finish() throws IOException {
    out.write(table.drain().getBytes(UTF_8));
  }
}
