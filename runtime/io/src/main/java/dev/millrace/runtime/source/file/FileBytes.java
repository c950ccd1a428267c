package dev.millrace.runtime.source.file;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.storage.Location;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The content of a file at the size that it had when it was listed.
 *
 * @param member the file inside a zip archive, or null
 */
public record FileBytes(
    String alias, Location location, long size, Compression compression, @Nullable String member)
    implements Serializable {
  private static final int USUAL_RATIO = 4;

  public static FileBytes of(String alias, Location.Entry file) {
    return new FileBytes(
        alias, file.location(), file.size(), Compression.of(file.location().name()), null);
  }

  /** The data files of a zip archive, or else this file. */
  public List<FileBytes> members(Predicate<String> isData) {
    if (compression != Compression.ZIP) {
      return List.of(this);
    }
    try (ZipArchive zip = new ZipArchive(channel())) {
      return zip.names().stream()
          .filter(name -> Arrays.stream(name.split("/", -1)).allMatch(isData))
          .map(name -> new FileBytes(alias, location, size, compression, name))
          .toList();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public boolean isPacked() {
    return compression != Compression.NONE;
  }

  /** A guess at what so many of the stored bytes unpack to. */
  public long unpackedSize(long stored) {
    return isPacked() ? stored * USUAL_RATIO : stored;
  }

  /** The content in a range of the stored bytes, which for a packed file is all of them. */
  public InputStream unpacked(long from, long to) throws IOException {
    return member != null
        ? Compression.of(member)
            .unpack(new BufferedInputStream(new ZipArchive(channel()).openLast(member)))
        : compression.unpack(
            new BufferedInputStream(
                stored(from, to), (int) Math.min(TextFile.BUFFER, to - from + 1)));
  }

  public InputStream stored(long from, long to) throws IOException {
    return new ByteRange(Channels.newInputStream(channel().position(from)), to - from);
  }

  public SeekableByteChannel channel() throws IOException {
    SeekableByteChannel channel = location.open();
    if (channel.size() != size) {
      channel.close();
      throw problem(
          "changed while it was being read, so it is still being written. Run again once it is complete.");
    }
    return channel;
  }

  public SourceException problem(String problem) {
    return new SourceException(alias, this + " " + problem);
  }

  public SourceException failure(IOException cause) {
    String problem;
    if (cause instanceof EOFException) {
      problem = "is cut off. Fetch or write it again.";
    } else if (isPacked() && !(cause instanceof FileSystemException)) {
      Throwable reason =
          requireNonNullElse(compression == Compression.ZIP ? null : cause.getCause(), cause);
      problem = "is not an intact " + compression + " file: " + reason.getMessage();
    } else {
      problem = "cannot be read: " + cause;
    }
    return new SourceException(alias, this + " " + problem, cause);
  }

  @Override
  public String toString() {
    return member == null ? location.toString() : location + "/" + member;
  }
}
