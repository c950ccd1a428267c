package dev.millrace.runtime.parquet;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.Vector;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Puts columns together as batches, less the deleted rows. A batch never crosses a page's end. */
final class RowGroupReader implements BatchReader {
  private static final int BATCH_ROWS = 4096;

  private final Location location;
  private final List<ColumnReader> readers;
  private final int[] readerOfColumn;
  private final long end;
  private final @Nullable LongPredicate deleted;
  private long position;

  RowGroupReader(
      Location location,
      List<ColumnReader> columns,
      long firstRow,
      long rows,
      @Nullable LongPredicate deleted) {
    this.location = location;
    this.readers = new ArrayList<>(new LinkedHashSet<>(columns));
    this.readerOfColumn = columns.stream().mapToInt(readers::indexOf).toArray();
    this.position = firstRow;
    this.end = firstRow + rows;
    this.deleted = deleted;
  }

  @Override
  public @Nullable Batch next() {
    if (position == end) {
      return null;
    }
    Batch batch;
    try {
      batch = read();
    } catch (IOException | RuntimeException e) {
      throw Footer.unreadable(location, e);
    }
    long first = position;
    position += batch.rows();
    if (deleted == null) {
      return batch;
    }
    int[] kept = new int[batch.rows()];
    int count = 0;
    for (int row = 0; row < kept.length; row++) {
      if (!deleted.test(first + row)) {
        kept[count++] = row;
      }
    }
    return count == kept.length ? batch : batch.take(kept, count);
  }

  private Batch read() throws IOException {
    int rows = (int) Math.min(BATCH_ROWS, end - position);
    for (ColumnReader reader : readers) {
      rows = Math.min(rows, reader.available());
    }
    Vector[] read = new Vector[readers.size()];
    for (int index = 0; index < read.length; index++) {
      read[index] = readers.get(index).read(rows);
    }
    List<Vector> columns = new ArrayList<>(readerOfColumn.length);
    for (int index : readerOfColumn) {
      columns.add(read[index]);
    }
    return new Batch(rows, columns);
  }
}
