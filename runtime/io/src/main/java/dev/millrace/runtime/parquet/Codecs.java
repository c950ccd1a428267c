package dev.millrace.runtime.parquet;

import com.github.luben.zstd.Zstd;
import dev.millrace.api.MillraceException;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/**
 * Decompresses whole pages, on any thread. The usual codecs are called directly, because
 * parquet-java's way to them starts Hadoop and copies each page twice.
 */
final class Codecs implements CompressionCodecFactory {
  private final boolean reusesPages;

  /** With {@code reusesPages}, a column's page is valid only until its next one is read. */
  Codecs(boolean reusesPages) {
    this.reusesPages = reusesPages;
  }

  /** A page's bytes, without a copy where they already lie in one array. */
  static ByteBuffer buffer(BytesInput bytes) throws IOException {
    return bytes.size() == 0
        ? ByteBuffer.allocate(0)
        : bytes.toInputStream().slice(Math.toIntExact(bytes.size())).slice();
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    if (codec == CompressionCodecName.BROTLI || codec == CompressionCodecName.LZO) {
      throw new MillraceException(
          "it is compressed with "
              + codec
              + ", which is not supported. Write it with Snappy, Zstandard, gzip or LZ4");
    }
    return new Decompressor(codec);
  }

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    throw new UnsupportedOperationException("These codecs only read");
  }

  @Override
  public void release() {}

  /** parquet-java asks for one for each column. */
  private final class Decompressor implements BytesInputDecompressor {
    private final CompressionCodecName codec;
    private byte[] page = {};

    Decompressor(CompressionCodecName codec) {
      this.codec = codec;
    }

    @Override
    public BytesInput decompress(BytesInput bytes, int size) throws IOException {
      if (codec == CompressionCodecName.UNCOMPRESSED) {
        return bytes;
      }
      int length = Math.addExact(size, HybridDecoder.SLACK);
      if (!reusesPages || page.length < length) {
        page = new byte[length];
      }
      if (size > 0 && expand(bytes, size) != size) {
        throw new IOException("a page does not have the size that its header gives");
      }
      return BytesInput.from(page, 0, size);
    }

    private long expand(BytesInput bytes, int size) throws IOException {
      ByteBuffer packed = buffer(bytes);
      byte[] data = packed.array();
      int from = packed.arrayOffset();
      int length = packed.remaining();
      return switch (codec) {
        // Snappy's native code does not check that the output fits.
        case SNAPPY ->
            Snappy.uncompressedLength(data, from, length) == size
                ? Snappy.uncompress(data, from, length, page, 0)
                : -1;
        case ZSTD -> Zstd.decompressByteArray(page, 0, size, data, from, length);
        default -> {
          CodecFactory library = new CodecFactory(new PlainParquetConfiguration(), 0);
          try {
            yield library
                .getDecompressor(codec)
                .decompress(BytesInput.from(data, from, length), size)
                .toInputStream()
                .readNBytes(page, 0, size);
          } finally {
            library.release();
          }
        }
      };
    }

    @Override
    public void decompress(ByteBuffer input, int inputSize, ByteBuffer output, int size)
        throws IOException {
      output.put(
          buffer(decompress(BytesInput.from(input.slice(input.position(), inputSize)), size)));
    }

    @Override
    public void release() {}
  }
}
