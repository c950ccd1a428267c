package dev.millrace.runtime.parquet;

import dev.millrace.api.MillraceException;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;

/** What a Parquet file says about itself, and the way to its pages. */
record Footer(Location location, long size, ParquetMetadata metadata) {
  private static final ParquetReadOptions OPTIONS = options(false);

  /** Only the reader of nested columns holds on to a page. */
  private static final ParquetReadOptions FLAT_OPTIONS = options(true);

  private static ParquetReadOptions options(boolean reusesPages) {
    return ParquetReadOptions.builder(new PlainParquetConfiguration())
        .withCodecFactory(new Codecs(reusesPages))
        .withUseHadoopVectoredIo(false)
        .usePageChecksumVerification()
        .build();
  }

  static Footer read(Location location) {
    try (SeekableByteChannel channel = location.open()) {
      OpenFile file = new OpenFile(location, channel);
      file.requireMagic();
      return new Footer(
          location, channel.size(), ParquetFileReader.readFooter(file, OPTIONS, file.newStream()));
    } catch (IOException | RuntimeException e) {
      throw unreadable(location, e);
    }
  }

  /** The error for any failure while reading a file. */
  static MillraceException unreadable(Location location, Exception cause) {
    String reason;
    if (cause instanceof MillraceException) {
      reason = cause.getMessage();
    } else if (cause instanceof NoSuchFileException) {
      reason = "it no longer exists. It was deleted, or its table was vacuumed";
    } else if (cause instanceof IOException) {
      reason = cause.toString();
    } else {
      reason = "it is damaged (" + cause + "). Write or copy it again";
    }
    return new MillraceException("Cannot read Parquet file " + location + ": " + reason, cause);
  }

  static MillraceException changed() {
    return new MillraceException("it changed while it was being read. Run again");
  }

  MessageType columns() {
    return metadata.getFileMetaData().getSchema();
  }

  List<BlockMetaData> rowGroups() {
    return metadata.getBlocks();
  }

  long rows() {
    return rowGroups().stream().mapToLong(BlockMetaData::getRowCount).sum();
  }

  LegacyCalendar calendar() {
    return LegacyCalendar.of(metadata.getFileMetaData().getKeyValueMetaData());
  }

  /**
   * Whether each of these columns is missing or stored as its very type, in a form that Spark
   * reads.
   */
  boolean isPlain(List<StoredField> fields) {
    boolean splitsBytes =
        rowGroups().stream()
            .flatMap(group -> group.getColumns().stream())
            .anyMatch(chunk -> chunk.getEncodings().contains(Encoding.BYTE_STREAM_SPLIT));
    return !splitsBytes
        && fields.stream()
            .allMatch(
                field -> {
                  int index = field.indexIn(columns());
                  return index < 0 || StoredTypes.isPlain(columns().getType(index), field.type());
                });
  }

  /** Loads some columns of a row group, still compressed. */
  PageReadStore pages(int rowGroup, MessageType wanted, boolean areFlat) throws IOException {
    try (SeekableByteChannel channel = location.open()) {
      if (channel.size() != size) {
        throw changed();
      }
      OpenFile file = new OpenFile(location, channel);
      try (ParquetFileReader reader =
          new ParquetFileReader(
              file, metadata, areFlat ? FLAT_OPTIONS : OPTIONS, file.newStream())) {
        reader.setRequestedSchema(wanted);
        return reader.readRowGroup(rowGroup);
      }
    }
  }
}
