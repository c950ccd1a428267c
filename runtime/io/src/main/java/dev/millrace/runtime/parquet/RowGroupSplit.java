package dev.millrace.runtime.parquet;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.PendingBatch;
import dev.millrace.api.spi.Split;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Some columns of one row group. */
final class RowGroupSplit implements Split {
  /** A column that is read from the file, or else has the one value {@code constant}. */
  record Column(StoredField field, boolean isStored, @Nullable Object constant)
      implements Serializable {
    /** The position among the file's columns, or -1 when there is nothing to read. */
    int indexIn(MessageType file) {
      int index = isStored ? field.indexIn(file) : -1;
      return index >= 0 && StoredTypes.isAlwaysNull(file.getType(index)) ? -1 : index;
    }
  }

  private final Location location;
  private final int rowGroup;
  private final long firstRow;
  private final long rows;
  private final long bytes;
  private final List<Column> columns;
  private final @Nullable DeletedRows deleted;

  /** Another process reads the footer again, which is cheaper than sending it with each split. */
  private final transient @Nullable Footer knownFooter;

  RowGroupSplit(
      Footer footer,
      int rowGroup,
      long firstRow,
      List<Column> columns,
      @Nullable DeletedRows deleted) {
    this.location = footer.location();
    this.knownFooter = footer;
    this.rowGroup = rowGroup;
    this.firstRow = firstRow;
    this.columns = List.copyOf(columns);
    this.deleted = deleted;
    BlockMetaData group = footer.rowGroups().get(rowGroup);
    MessageType wanted = wanted(footer.columns(), columns);
    this.rows = group.getRowCount();
    this.bytes =
        group.getColumns().stream()
            .filter(chunk -> wanted.containsField(chunk.getPath().toArray()[0]))
            .mapToLong(chunk -> chunk.getTotalSize())
            .sum();
  }

  @Override
  public long estimatedBytes() {
    return bytes;
  }

  @Override
  public BatchReader open() {
    int[] all = IntStream.range(0, columns.size()).toArray();
    int[] everyRow = IntStream.range(0, (int) Math.min(rows, RowGroupReader.BATCH_ROWS)).toArray();
    return open(batch -> batch.take(all, everyRow, batch.rows()));
  }

  @Override
  public BatchReader open(Function<PendingBatch, Batch> step) {
    Footer footer = knownFooter == null ? Footer.read(location) : knownFooter;
    List<ColumnReader> readers;
    try {
      readers = readers(footer);
    } catch (IOException | RuntimeException e) {
      throw Footer.unreadable(location, e);
    }
    return new RowGroupReader(
        location, readers, firstRow, rows, deleted == null ? null : deleted.load(), step);
  }

  private List<ColumnReader> readers(Footer footer) throws IOException {
    if (footer.rowGroups().get(rowGroup).getRowCount() != rows) {
      throw Footer.changed();
    }
    MessageType file = footer.columns();
    MessageType wanted = wanted(file, columns);
    PageReadStore pages =
        wanted.getFieldCount() == 0
            ? null
            : footer.pages(
                rowGroup,
                wanted,
                columns.stream().noneMatch(column -> column.field().type().kind().isNested()));
    LegacyCalendar calendar = footer.calendar();
    // A chunk's pages can be read only once, even when a scan asks for its column twice.
    Map<Integer, ColumnReader> opened = new HashMap<>();
    List<ColumnReader> readers = new ArrayList<>();
    for (Column column : columns) {
      int index = column.indexIn(file);
      StoredField field = column.field();
      if (pages == null || index < 0) {
        readers.add(new ConstantReader(field.type(), column.constant()));
      } else {
        var stored = file.getType(index);
        readers.add(
            opened.computeIfAbsent(
                index,
                unused ->
                    field.type().kind().isNested()
                        ? new NestedReader(stored, field, calendar, pages)
                        : new FlatReader(stored, field, calendar, pages)));
      }
    }
    return readers;
  }

  private static MessageType wanted(MessageType file, List<Column> columns) {
    return new MessageType(
        file.getName(),
        columns.stream()
            .mapToInt(column -> column.indexIn(file))
            .filter(index -> index >= 0)
            .distinct()
            .mapToObj(file::getType)
            .toList());
  }
}
