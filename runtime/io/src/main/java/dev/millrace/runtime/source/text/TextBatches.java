package dev.millrace.runtime.source.text;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.Vector;
import dev.millrace.runtime.source.column.Column;
import dev.millrace.runtime.source.column.ColumnReader;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A split's good rows as batches. */
final class TextBatches implements BatchReader {
  private static final int BATCH_ROWS = 16_384;
  private static final int BATCH_CELLS = 1 << 21;
  private static final int BATCH_CHARACTERS = 1 << 22;

  private final List<TextSplit.Output> outputs;
  private final Map<String, ColumnReader> readers = Column.byName();
  private final TextLayout.Rows rows;
  private final Consumer<BadRow> badRows;

  TextBatches(TextSplit split, Consumer<BadRow> badRows) {
    this.outputs = split.outputs();
    this.badRows = badRows;
    for (TextSplit.Output output : outputs) {
      if (output.column() != null) {
        readers.put(output.column().name(), new ColumnReader(output.column(), split.options()));
      }
    }
    this.rows = split.layout().open(split.from(), split.to(), split.known(), readers);
  }

  @Override
  public @Nullable Batch next() {
    int maxRows = Math.min(BATCH_ROWS, BATCH_CELLS / (outputs.size() + 1));
    long limit = rows.characters() + BATCH_CHARACTERS;
    BitSet bad = new BitSet();
    int count = 0;
    while (count < maxRows && rows.characters() < limit && rows.next()) {
      BadRow row = rows.bad();
      if (row != null) {
        bad.set(count);
        fillRow(count);
        badRows.accept(row);
      }
      count++;
    }
    if (count == 0) {
      return null;
    } else if (bad.isEmpty()) {
      return batch(count);
    }
    int[] good = IntStream.range(0, count).filter(row -> !bad.get(row)).toArray();
    return batch(count).take(good, good.length);
  }

  /** A bad row has reached only some of the readers. */
  private void fillRow(int row) {
    readers.values().stream().filter(reader -> reader.size() == row).forEach(ColumnReader::addNull);
  }

  private Batch batch(int count) {
    Map<String, Vector> read = Column.byName();
    readers.forEach((name, reader) -> read.put(name, reader.take()));
    return new Batch(
        count,
        outputs.stream()
            .map(
                output ->
                    output.column() == null
                        ? Vector.repeat(output.type(), output.constant(), count)
                        : requireNonNull(read.get(output.column().name())))
            .toList());
  }

  @Override
  public void close() {
    rows.close();
  }
}
