package dev.millrace.runtime.parquet;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.PendingBatch;
import dev.millrace.api.batch.Vector;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts columns together as batches, less the deleted rows. A batch never crosses a page's end. */
final class RowGroupReader implements BatchReader {
  /** Half of the rows that most writers put in a page. */
  static final int BATCH_ROWS = 10_000;

  private final Location location;
  private final List<ColumnReader> readers;
  private final int[] readerOfColumn;
  private final long end;
  private final @Nullable LongPredicate deleted;
  private final Function<PendingBatch, Batch> step;

  /** By reader, the rows in which it was last asked for values, unless those were all. */
  private final int[][] rowsRead;

  private long position;

  RowGroupReader(
      Location location,
      List<ColumnReader> columns,
      long firstRow,
      long rows,
      @Nullable LongPredicate deleted,
      Function<PendingBatch, Batch> step) {
    this.location = location;
    this.readers = new ArrayList<>(new LinkedHashSet<>(columns));
    this.readerOfColumn = columns.stream().mapToInt(readers::indexOf).toArray();
    this.position = firstRow;
    this.end = firstRow + rows;
    this.deleted = deleted;
    this.step = step;
    this.rowsRead = new int[readers.size()][0];
  }

  @Override
  public @Nullable Batch next() {
    if (position == end) {
      return null;
    }
    Rows rows = new Rows(available());
    boolean isPlain = deleted == null && readers.size() == readerOfColumn.length;
    Batch batch = step.apply(isPlain ? rows : PendingBatch.of(live(rows)));
    rows.skipUnread();
    position += rows.size;
    return batch;
  }

  private int available() {
    int rows = (int) Math.min(BATCH_ROWS, end - position);
    try {
      for (ColumnReader reader : readers) {
        rows = Math.min(rows, reader.available());
      }
    } catch (IOException | RuntimeException e) {
      throw Footer.unreadable(location, e);
    }
    return rows;
  }

  private Batch live(Rows rows) {
    int[] kept = new int[rows.size];
    int count = 0;
    for (int row = 0; row < kept.length; row++) {
      kept[count] = row;
      count += deleted != null && deleted.test(position + row) ? 0 : 1;
    }
    return rows.take(IntStream.range(0, readerOfColumn.length).toArray(), kept, count);
  }

  private final class Rows implements PendingBatch {
    private final int size;
    private final @Nullable Vector[] read = new Vector[readers.size()];

    Rows(int size) {
      this.size = size;
    }

    @Override
    public int rows() {
      return size;
    }

    @Override
    public Vector take(int column, int[] positions, int count) {
      int reader = readerOfColumn[column];
      Vector earlier = read[reader];
      if (earlier == null) {
        return decode(reader, positions, count);
      }
      if (earlier.size() == count) {
        return earlier;
      }
      return earlier.take(
          earlier.size() == size ? positions : among(rowsRead[reader], positions, count), count);
    }

    void skipUnread() {
      for (int reader = 0; reader < read.length; reader++) {
        if (read[reader] == null) {
          decode(reader, rowsRead[reader], 0);
        }
      }
    }

    private Vector decode(int reader, int[] positions, int count) {
      Vector values;
      try {
        values =
            count == size
                ? readers.get(reader).read(size)
                : readers.get(reader).read(size, positions, count);
      } catch (RuntimeException e) {
        throw Footer.unreadable(location, e);
      }
      if (count < size) {
        rowsRead[reader] = Arrays.copyOf(positions, count);
      }
      read[reader] = values;
      return values;
    }
  }

  /** Where in {@code all} each of some of its rows stands. */
  private static int[] among(int[] all, int[] some, int count) {
    int[] places = new int[count];
    for (int place = 0, found = 0; found < count; place++) {
      places[found] = place;
      found += all[place] == some[found] ? 1 : 0;
    }
    return places;
  }
}
