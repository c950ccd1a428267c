package dev.millrace.runtime.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.MillraceException;
import dev.millrace.runtime.storage.Location;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/** An open {@link Location}, as parquet-java reads files. */
record OpenFile(Location location, SeekableByteChannel channel) implements InputFile {
  private static final String MAGIC = "PAR1";
  private static final String ENCRYPTED_MAGIC = "PARE";

  /** Tells a foreign or cut-off file from a whole one. */
  void requireMagic() throws IOException {
    long size = channel.size();
    if (size == 0) {
      throw new MillraceException("it is empty. Write or copy it again");
    }
    if (size > 2L * MAGIC.length() && wordAt(size - MAGIC.length()).equals(MAGIC)) {
      return;
    }
    throw new MillraceException(
        switch (size < MAGIC.length() ? "" : wordAt(0)) {
          case MAGIC -> "it is cut off, or still being written. Write or copy it again";
          case ENCRYPTED_MAGIC ->
              "it is encrypted, which is not supported. Write it without encryption";
          default -> "it is not a Parquet file. Set the source's format, or move the file away";
        });
  }

  private String wordAt(long position) throws IOException {
    channel.position(position);
    return new String(Channels.newInputStream(channel).readNBytes(MAGIC.length()), UTF_8);
  }

  @Override
  public long getLength() throws IOException {
    return channel.size();
  }

  @Override
  public SeekableInputStream newStream() {
    return new DelegatingSeekableInputStream(Channels.newInputStream(channel)) {
      @Override
      public long getPos() throws IOException {
        return channel.position();
      }

      @Override
      public void seek(long position) throws IOException {
        channel.position(position);
      }

      @Override
      public void readFully(ByteBuffer target) throws IOException {
        // The JDK reads through a native buffer of the size asked for, which should stay in cache.
        int end = target.limit();
        while (target.position() < end) {
          target.limit(target.position() + Math.min(end - target.position(), 1 << 18));
          if (channel.read(target) < 0) {
            throw new EOFException("the file ends before its footer says");
          }
        }
      }
    };
  }

  @Override
  public String toString() {
    return location.toString();
  }
}
