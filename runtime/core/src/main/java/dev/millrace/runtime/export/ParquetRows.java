package dev.millrace.runtime.export;

import dev.millrace.api.frame.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.jspecify.annotations.Nullable;

/** One Parquet file, compressed with Snappy. */
final class ParquetRows implements RowWriter {
  private final ParquetWriter<List<?>> writer;

  private ParquetRows(ParquetWriter<List<?>> writer) {
    this.writer = writer;
  }

  static RowWriter open(Schema schema, OutputStream out) throws IOException {
    UniqueNames.require(schema, Format.PARQUET);
    return new ParquetRows(
        new Builder(schema, out)
            .withConf(new PlainParquetConfiguration())
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            // Readers work in parallel, and hold memory, by row group.
            .withRowGroupRowCountLimit(1 << 19)
            .build());
  }

  @Override
  public void write(List<@Nullable Object> row) throws IOException {
    writer.write(row);
  }

  @Override
  public void finish() throws IOException {
    writer.close();
  }

  private static final class Builder extends ParquetWriter.Builder<List<?>, Builder> {
    private final ParquetRecords records;

    Builder(Schema schema, OutputStream out) {
      super(new Target(out));
      records = new ParquetRecords(schema);
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    @SuppressWarnings("deprecation") // Abstract, so it must be there.
    protected WriteSupport<List<?>> getWriteSupport(Configuration configuration) {
      return records;
    }

    @Override
    protected WriteSupport<List<?>> getWriteSupport(ParquetConfiguration configuration) {
      return records;
    }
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
