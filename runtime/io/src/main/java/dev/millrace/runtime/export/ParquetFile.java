package dev.millrace.runtime.export;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.frame.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.values.factory.DefaultV1ValuesWriterFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;

/**
 * One Parquet file, compressed with Snappy. The columns of a row group are encoded side by side.
 */
final class ParquetFile implements BatchWriter {
  /** Readers work in parallel, and hold memory, by row group. */
  private static final int GROUP_ROWS = 1 << 19;

  /** A row group's values are held until it is encoded, beside the pages that they become. */
  private static final long GROUP_BYTES = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 8);

  /** A page that stays in the processor's cache is written sooner, and compresses as well. */
  private static final int PAGE_BYTES = 1 << 18;

  private final ParquetFileWriter file;
  private final List<ColumnChunk> columns = new ArrayList<>();
  private final InOrder chunks = new InOrder();
  private final List<Slice> group = new ArrayList<>();
  private int groupRows;
  private long groupBytes;

  private ParquetFile(Schema schema, OutputStream out) throws IOException {
    MessageType stored = ParquetSchema.of(schema);
    for (int column = 0; column < schema.size(); column++) {
      columns.add(new ColumnChunk(schema.field(column), stored, column));
    }
    file =
        new ParquetFileWriter(
            new Target(out),
            stored,
            ParquetFileWriter.Mode.CREATE,
            GROUP_BYTES,
            0,
            null,
            properties());
    file.start();
  }

  static BatchWriter open(Schema schema, OutputStream out) throws IOException {
    UniqueNames.require(schema, Format.PARQUET);
    return new ParquetFile(schema, out);
  }

  /** With a factory of their own, as the default one is shared and changed by every writer. */
  static ParquetProperties properties() {
    return ParquetProperties.builder()
        .withValuesWriterFactory(new DefaultV1ValuesWriterFactory())
        .withPageSize(PAGE_BYTES)
        .build();
  }

  @Override
  public void write(Batch batch) throws IOException {
    for (int from = 0; from < batch.rows(); ) {
      Slice slice = Slice.of(batch, from, GROUP_ROWS - groupRows, GROUP_BYTES);
      if (groupBytes + slice.bytes() > GROUP_BYTES) {
        endGroup();
      }
      group.add(slice);
      groupRows += slice.rows();
      groupBytes += slice.bytes();
      if (groupRows == GROUP_ROWS) {
        endGroup();
      }
      from = slice.to();
    }
  }

  private void endGroup() throws IOException {
    if (group.isEmpty()) {
      return;
    }
    List<Slice> slices = List.copyOf(group);
    int rows = groupRows;
    for (int column = 0; column < columns.size(); column++) {
      int index = column;
      chunks.add(
          () -> {
            ColumnChunkPageWriteStore pages = columns.get(index).encode(slices);
            return () -> append(pages, index, rows);
          },
          groupBytes / columns.size());
    }
    group.clear();
    groupRows = 0;
    groupBytes = 0;
  }

  private void append(ColumnChunkPageWriteStore pages, int column, int rows) throws IOException {
    try (pages) {
      if (column == 0) {
        file.startBlock(rows);
      }
      pages.flushToFileWriter(file);
      if (column == columns.size() - 1) {
        file.endBlock();
      }
    }
  }

  @Override
  public void finish() throws IOException {
    endGroup();
    chunks.drain();
    file.end(Map.of());
  }

  /** A stream as the file that parquet-java wants. Closing it leaves the stream open. */
  private static final class Target extends PositionOutputStream implements OutputFile {
    private final OutputStream out;
    private long position;

    Target(OutputStream out) {
      this.out = out;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
      position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
      position += length;
    }

    @Override
    public PositionOutputStream create(long blockSize) {
      return this;
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSize) {
      return this;
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
