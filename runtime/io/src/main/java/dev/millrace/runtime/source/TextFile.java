package dev.millrace.runtime.source;

import dev.millrace.runtime.storage.Location;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** A text file at the size that it had when it was listed. */
record TextFile(String alias, Location location, long size, String encoding)
    implements Serializable {
  static final int BUFFER = 1 << 16;
  static final String BYTE_ORDER_MARK = "\ufeff";

  boolean isGzipped() {
    return FileFormat.isGzipped(location.name());
  }

  /** Whether reading can start after any byte that is a line feed. */
  boolean isSplittable() {
    String name = Charset.forName(encoding).name();
    return !isGzipped()
        && (name.equals("UTF-8")
            || name.equals("US-ASCII")
            || name.startsWith("ISO-8859-")
            || name.startsWith("windows-125"));
  }

  /** The text of a range of bytes. */
  Reader open(long from, long to) throws IOException {
    InputStream bytes =
        new BufferedInputStream(bytes(from, to), (int) Math.min(BUFFER, to - from + 1));
    try {
      return new InputStreamReader(
          isGzipped() ? new GZIPInputStream(bytes, BUFFER) : bytes,
          Charset.forName(encoding).newDecoder());
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  InputStream bytes(long from, long to) throws IOException {
    SeekableByteChannel channel = location.open();
    if (channel.size() != size) {
      channel.close();
      throw problem("changed while it was being read. Run again once it is complete.");
    }
    return new ByteRange(Channels.newInputStream(channel.position(from)), to - from);
  }

  /** Offsets after {@code from}, at least {@code step} bytes apart, that follow a line feed. */
  List<Long> lineStarts(long from, long step) throws IOException {
    List<Long> starts = new ArrayList<>();
    for (long at = from + step; at < size; at += step) {
      at = endOfLine(at);
      if (at < size) {
        starts.add(at);
      }
    }
    return starts;
  }

  private long endOfLine(long from) throws IOException {
    try (InputStream bytes = bytes(from, size)) {
      byte[] chunk = new byte[8192];
      long at = from;
      for (int length = bytes.read(chunk); length >= 0; length = bytes.read(chunk)) {
        int found = new String(chunk, 0, length, StandardCharsets.ISO_8859_1).indexOf('\n');
        if (found >= 0) {
          return at + found + 1;
        }
        at += length;
      }
      return size;
    }
  }

  /** The file's start: at least so many lines, unless the file or the longest cell ends first. */
  String head(int lines) {
    try (Reader reader = open(0, size)) {
      StringBuilder head = new StringBuilder();
      char[] chunk = new char[8192];
      int found = 0;
      while (found <= lines && head.length() <= Limits.CELL_CHARACTERS) {
        int length = reader.read(chunk);
        if (length < 0) {
          return head.append('\n').toString();
        }
        for (int i = 0; i < length; i++) {
          found += chunk[i] == '\n' || chunk[i] == '\r' ? 1 : 0;
        }
        head.append(chunk, 0, length);
      }
      return head.toString();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  SourceException problem(String problem) {
    return new SourceException(alias, location + " " + problem);
  }

  /** A problem on a line that is counted from the byte at {@code from}. */
  SourceException problem(long from, long line, String problem) {
    long before = 0;
    try (InputStream bytes = bytes(0, from)) {
      byte[] chunk = new byte[BUFFER];
      for (int length = bytes.read(chunk); length >= 0; length = bytes.read(chunk)) {
        for (int i = 0; i < length; i++) {
          before += chunk[i] == '\n' ? 1 : 0;
        }
      }
    } catch (IOException e) {
      return failure(e);
    }
    return new SourceException(
        alias,
        location
            + ", line "
            + (before + line)
            + (problem.startsWith("column '") ? ", " : ": ")
            + problem);
  }

  SourceException failure(IOException cause) {
    String problem;
    if (cause instanceof CharacterCodingException) {
      problem =
          "is not "
              + encoding
              + " text. Set the option 'encoding', such as windows-1252 or UTF-16, or 'format' if it is not text.";
    } else if (cause instanceof EOFException) {
      problem = "is cut off. Fetch or write it again.";
    } else if (cause instanceof ZipException) {
      problem = "is not an intact gzip file: " + cause.getMessage();
    } else {
      problem = "cannot be read: " + cause;
    }
    return new SourceException(alias, location + " " + problem, cause);
  }

  private static final class ByteRange extends InputStream {
    private final InputStream bytes;
    private long left;

    ByteRange(InputStream bytes, long length) {
      this.bytes = bytes;
      this.left = length;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      if (left == 0) {
        return -1;
      }
      int count = bytes.read(target, offset, (int) Math.min(length, left));
      if (count < 0) {
        throw new EOFException();
      }
      left -= count;
      return count;
    }

    // GZIPInputStream looks for a further member only while bytes are available.
    @Override
    public int available() {
      return (int) Math.min(left, Integer.MAX_VALUE);
    }

    @Override
    public void close() throws IOException {
      bytes.close();
    }
  }
}
