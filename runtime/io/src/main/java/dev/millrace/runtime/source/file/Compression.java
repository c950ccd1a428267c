package dev.millrace.runtime.source.file;

import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/** How a file's bytes are packed, as the end of its name tells. */
public enum Compression {
  NONE(""),
  GZIP(CompressorStreamFactory.GZIP, "gz", "gzip"),
  BZIP2(CompressorStreamFactory.BZIP2, "bz2"),
  XZ(CompressorStreamFactory.XZ, "xz"),
  ZSTD(CompressorStreamFactory.ZSTANDARD, "zst", "zstd"),
  LZ4(CompressorStreamFactory.LZ4_FRAMED, "lz4"),
  DEFLATE(CompressorStreamFactory.DEFLATE, "deflate"),
  /** Holds files, which {@link ZipArchive} reads. */
  ZIP("", "zip");

  /** Twice what {@code xz -9} needs. */
  private static final int MAX_DICTIONARY_KIB = 128 << 10;

  private final String codec;
  private final String endings;

  Compression(String codec, String... endings) {
    this.codec = codec;
    this.endings = "/" + String.join("/", endings) + "/";
  }

  static Compression of(String fileName) {
    int dot = fileName.lastIndexOf('.');
    String ending = "/" + fileName.substring(dot + 1).toLowerCase(Locale.ROOT) + "/";
    for (Compression compression : values()) {
      if (dot >= 0 && compression.endings.contains(ending)) {
        return compression;
      }
    }
    return NONE;
  }

  /** The name without the ending that tells its compression. */
  public static String unpackedName(String fileName) {
    return of(fileName) == NONE ? fileName : fileName.substring(0, fileName.lastIndexOf('.'));
  }

  /** Closing the result closes {@code packed}, and so does a failure. */
  InputStream unpack(InputStream packed) throws IOException {
    try {
      return switch (this) {
        case NONE, ZIP -> packed;
        // The JDK's is the fastest.
        case GZIP -> new GZIPInputStream(packed, TextFile.BUFFER);
        default ->
            new CompressorStreamFactory(true, MAX_DICTIONARY_KIB)
                .createCompressorInputStream(codec, packed);
      };
    } catch (IOException e) {
      packed.close();
      throw e;
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
