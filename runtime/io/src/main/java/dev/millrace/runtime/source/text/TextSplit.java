package dev.millrace.runtime.source.text;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.Split;
import dev.millrace.runtime.source.column.Column;
import dev.millrace.runtime.source.column.ColumnReader;
import dev.millrace.runtime.source.option.SourceOptions;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Whole rows of one text file, between two byte offsets. */
public record TextSplit(
    TextLayout layout,
    long from,
    long to,
    Schema known,
    List<Output> outputs,
    SourceOptions options)
    implements Split {
  private static final int BATCH_ROWS = 16_384;
  private static final int BATCH_CELLS = 1 << 21;
  private static final int BATCH_CHARACTERS = 1 << 24;

  /** A wanted column, which is read from the file or else has one value in all rows. */
  public record Output(Type type, @Nullable Column column, @Nullable Object constant)
      implements Serializable {}

  @Override
  public long estimatedBytes() {
    return layout.file().bytes().unpackedSize(to - from);
  }

  @Override
  public BatchReader open() {
    Map<String, ColumnReader> readers = Column.byName();
    for (Output output : outputs) {
      if (output.column != null) {
        readers.put(output.column.name(), new ColumnReader(output.column, options));
      }
    }
    TextLayout.Rows rows = layout.open(from, to, known, readers);
    int maxRows = Math.min(BATCH_ROWS, BATCH_CELLS / (outputs.size() + 1));
    return new BatchReader() {
      @Override
      public @Nullable Batch next() {
        long limit = rows.characters() + BATCH_CHARACTERS;
        int count = 0;
        while (count < maxRows && rows.characters() < limit && rows.next()) {
          count++;
        }
        return count == 0 ? null : batch(count, readers);
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }

  private Batch batch(int rows, Map<String, ColumnReader> readers) {
    Map<String, Vector> read = Column.byName();
    readers.forEach((name, reader) -> read.put(name, reader.take()));
    return new Batch(
        rows,
        outputs.stream()
            .map(
                output ->
                    output.column == null
                        ? Vector.repeat(output.type, output.constant, rows)
                        : requireNonNull(read.get(output.column.name())))
            .toList());
  }
}
