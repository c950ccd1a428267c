package dev.millrace.runtime.export;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** A text format with a line for each row. Its methods for cells are called from many threads. */
abstract class Lines implements BatchWriter {
  /** Small enough to be still in the processor's cache when it is written. */
  private static final int PIECE_BYTES = 1 << 18;

  final Schema schema;
  private final OutputStream out;
  private final boolean quotesTimes;
  private final Type.Kind[] kinds;
  private final InOrder pieces = new InOrder();

  Lines(Schema schema, OutputStream out, boolean quotesTimes) {
    this.schema = schema;
    this.out = out;
    this.quotesTimes = quotesTimes;
    this.kinds = new Type.Kind[schema.size()];
    for (int column = 0; column < kinds.length; column++) {
      kinds[column] = schema.type(column).kind();
    }
  }

  /** Adds what stands before a column's value, or at the line's end for the one after the last. */
  abstract void addBefore(TextBuffer line, int column);

  /** Adds text from its UTF-8, unless it needs more care than that. */
  abstract boolean addPlainText(TextBuffer line, int column, byte[] text, int from, int to);

  /** Adds any Java value. */
  abstract void addValue(TextBuffer line, int column, @Nullable Object value);

  @Override
  public final void write(Batch batch) throws IOException {
    for (int from = 0; from < batch.rows(); ) {
      Slice slice = Slice.of(batch, from, batch.rows(), PIECE_BYTES);
      pieces.add(() -> encode(slice), slice.bytes());
      from = slice.to();
    }
  }

  @Override
  public final void finish() throws IOException {
    pieces.drain();
  }

  private InOrder.Encoded encode(Slice slice) {
    TextBuffer lines = new TextBuffer(slice.bytes() * 2);
    Vector[] columns = slice.batch().columns().toArray(new Vector[0]);
    for (int row = slice.from(); row < slice.to(); row++) {
      addLine(lines, columns, row);
    }
    return () -> lines.writeTo(out);
  }

  private void addLine(TextBuffer line, Vector[] columns, int row) {
    for (int column = 0; column < columns.length; column++) {
      Vector values = columns[column];
      addBefore(line, column);
      if (values.isNull(row) || !addPlain(line, column, values, row)) {
        addValue(line, column, values.get(row));
      }
    }
    addBefore(line, columns.length);
  }

  private boolean addPlain(TextBuffer line, int column, Vector values, int row) {
    if (kinds[column] != Type.Kind.STRING) {
      return PlainCells.add(line, kinds[column], values, row, quotesTimes);
    }
    BytesVector text =
        values instanceof DictionaryVector coded ? coded.dictionary() : (BytesVector) values;
    int entry = values instanceof DictionaryVector coded ? coded.codes()[row] : row;
    return addPlainText(
        line, column, text.data(), text.offsets()[entry], text.offsets()[entry + 1]);
  }
}
