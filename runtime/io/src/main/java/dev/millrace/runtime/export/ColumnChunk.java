package dev.millrace.runtime.export;

import dev.millrace.api.batch.BooleanVector;
import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.DoubleVector;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.xerial.snappy.Snappy;

/** Encodes one column of a row group, apart from the others and on any thread. */
final class ColumnChunk {
  /** Parquet's definition level of a value that is not null, in a column that is not nested. */
  private static final int PRESENT = 1;

  private final Field field;
  private final MessageType stored;
  private final int column;

  ColumnChunk(Field field, MessageType file, int column) {
    this.field = field;
    this.stored = new MessageType(file.getName(), file.getType(column));
    this.column = column;
  }

  /** The column's compressed pages. */
  ColumnChunkPageWriteStore encode(List<Slice> rowGroup) {
    ParquetProperties properties = ParquetFile.properties();
    ColumnChunkPageWriteStore pages =
        new ColumnChunkPageWriteStore(
            new SnappyPages(),
            stored,
            properties.getAllocator(),
            properties.getColumnIndexTruncateLength());
    try (ColumnWriteStore store = properties.newColumnWriteStore(stored, pages)) {
      if (field.type().kind().isNested() || ParquetSchema.isWideDecimal(field.type())) {
        addRecords(store, rowGroup);
      } else {
        ColumnWriter writer = store.getColumnWriter(stored.getColumns().get(0));
        for (Slice slice : rowGroup) {
          addValues(store, writer, slice);
        }
      }
    }
    return pages;
  }

  private void addRecords(ColumnWriteStore store, List<Slice> rowGroup) {
    RecordConsumer records = new ColumnIOFactory().getColumnIO(stored).getRecordWriter(store);
    for (Slice slice : rowGroup) {
      for (int row = slice.from(); row < slice.to(); row++) {
        ParquetRecords.write(records, field, slice.batch().column(column).get(row));
      }
    }
    records.flush();
  }

  private void addValues(ColumnWriteStore store, ColumnWriter writer, Slice slice) {
    Vector values = slice.batch().column(column);
    boolean floats = field.type().kind() == Type.Kind.FLOAT;
    for (int row = slice.from(); row < slice.to(); row++) {
      if (values.isNull(row)) {
        writer.writeNull(0, 0);
      } else if (values instanceof LongVector longs) {
        writer.write(longs.values()[row], 0, PRESENT);
      } else if (values instanceof IntVector ints) {
        writer.write(ints.values()[row], 0, PRESENT);
      } else if (values instanceof DoubleVector doubles && floats) {
        writer.write((float) doubles.values()[row], 0, PRESENT);
      } else if (values instanceof DoubleVector doubles) {
        writer.write(doubles.values()[row], 0, PRESENT);
      } else if (values instanceof BytesVector text) {
        writer.write(binary(text, row), 0, PRESENT);
      } else if (values instanceof DictionaryVector coded) {
        writer.write(binary(coded.dictionary(), coded.codes()[row]), 0, PRESENT);
      } else {
        writer.write(((BooleanVector) values).values()[row], 0, PRESENT);
      }
      store.endRecord();
    }
  }

  private static Binary binary(BytesVector text, int row) {
    int from = text.offsets()[row];
    // As "reused", a least or greatest value is copied, and the footer keeps no batch in memory.
    return Binary.fromReusedByteArray(text.data(), from, text.offsets()[row + 1] - from);
  }

  /** parquet-java's own way to Snappy starts Hadoop, and copies each page twice more. */
  private static final class SnappyPages implements BytesInputCompressor {
    private final Page page = new Page();
    private byte[] packed = {};

    /** The result is valid until the next call, by when parquet-java has copied it. */
    @Override
    public BytesInput compress(BytesInput bytes) throws IOException {
      page.reset();
      bytes.writeAllTo(page);
      if (packed.length < Snappy.maxCompressedLength(page.size())) {
        packed = new byte[Snappy.maxCompressedLength(page.bytes().length)];
      }
      return BytesInput.from(packed, 0, Snappy.compress(page.bytes(), 0, page.size(), packed, 0));
    }

    @Override
    public CompressionCodecName getCodecName() {
      return CompressionCodecName.SNAPPY;
    }

    @Override
    public void release() {}
  }

  private static final class Page extends ByteArrayOutputStream {
    byte[] bytes() {
      return buf;
    }
  }
}
