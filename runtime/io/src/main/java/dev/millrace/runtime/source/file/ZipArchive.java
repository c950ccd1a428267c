package dev.millrace.runtime.source.file;

import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ProxyInputStream;

/** The files in a zip archive. */
public final class ZipArchive implements Closeable {
  private final ZipFile zip;

  /** Takes over the channel. */
  public ZipArchive(SeekableByteChannel channel) throws IOException {
    try {
      zip = ZipFile.builder().setSeekableByteChannel(channel).setIgnoreLocalFileHeader(true).get();
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw new IOException("its table of contents is missing or damaged", e);
    }
  }

  /** In order of name. */
  public List<String> names() throws IOException {
    List<String> names =
        Collections.list(zip.getEntries()).stream()
            .filter(entry -> !entry.isDirectory())
            .map(ZipArchiveEntry::getName)
            .sorted()
            .toList();
    if (Set.copyOf(names).size() < names.size()) {
      throw new ZipException("it holds two files of one name");
    }
    return names;
  }

  /** A file's bytes, which are checked against the archive's checksum at their end. */
  public InputStream open(String name) throws IOException {
    ZipArchiveEntry entry = zip.getEntry(name);
    if (entry == null) {
      throw new ZipException(name + " is missing");
    }
    CRC32 checksum = new CRC32();
    return new ProxyInputStream(new CheckedInputStream(zip.getInputStream(entry), checksum)) {
      @Override
      protected void afterRead(int count) throws IOException {
        if (count < 0 && checksum.getValue() != entry.getCrc()) {
          throw new ZipException(name + " does not match its checksum");
        }
      }
    };
  }

  /** As {@link #open}, but closing the result closes the archive, and so does a failure. */
  InputStream openLast(String name) throws IOException {
    try {
      return new FilterInputStream(open(name)) {
        @Override
        public void close() throws IOException {
          try (zip) {
            super.close();
          }
        }
      };
    } catch (IOException | RuntimeException e) {
      zip.close();
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
